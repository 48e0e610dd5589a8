// The list of rules. It is one tab stop: the focus stays in its search field, and the arrow keys move along it.

import { $, element, prose } from "../dom.ts";
import type { Kind } from "../protocol.ts";
import { rulesOf, search, type Rule } from "./search.ts";

export class Palette {
  rules: Rule[] = [];
  readonly #rows = new Map<Rule, HTMLElement>();
  #shown: Rule[] = [];
  #active?: Rule;
  #isForMargin = false;
  onChoice: (rule: Rule) => void = () => {};

  constructor() {
    $("search").addEventListener("input", () => this.#filter());
    $("search").addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step && this.#active) this.#activate(this.#shown[this.#shown.indexOf(this.#active) + step] ?? this.#active);
      else if (event.key === "Enter" && this.#active) this.#choose(this.#active);
      else if (event.key === "Escape") $("board").focus();
      else return;
      event.preventDefault();
    });
    $("details").addEventListener("click", () => this.#active && showReference(this.#active.kind));
  }

  fill(kinds: Kind[]): void {
    this.rules = rulesOf(kinds);
    this.rules.forEach((rule, place) => {
      const meaning = element("span", {}, ...prose(rule.kind.meaning));
      const row = element("li", { id: `rule-${place}`, role: "option" }, element("b", {}, rule.title), " ", meaning);
      row.addEventListener("click", () => this.#choose(rule));
      this.#rows.set(rule, row);
    });
    this.#filter();
  }

  /** While a place in the margin is chosen, the outside clues lead. */
  set isForMargin(isForMargin: boolean) {
    if (isForMargin === this.#isForMargin) return;
    this.#isForMargin = isForMargin;
    this.#filter();
  }

  /** What is typed next starts a new search. */
  focus(): void {
    $("search").focus();
    $("search").select();
  }

  #choose(rule: Rule): void {
    this.#activate(rule);
    if (rule.sketch) this.onChoice(rule);
    else showReference(rule.kind);
  }

  #filter(): void {
    const leads = ({ kind }: Rule) => Number(this.#isForMargin && kind.outside);
    this.#shown = search(
      this.rules.toSorted((a, b) => leads(b) - leads(a)),
      $("search").value,
    );
    $("kinds").replaceChildren(...this.#shown.flatMap((rule) => this.#rows.get(rule) ?? []));
    $("kinds").hidden = !this.#shown.length;
    $("no-kinds").hidden = this.#shown.length > 0;
    $("search").ariaExpanded = String(this.#shown.length > 0);
    $("kinds").scrollTop = 0;
    this.#activate(this.#shown[0], false);
  }

  #activate(rule: Rule | undefined, reveals = true): void {
    if (this.#active) this.#rows.get(this.#active)?.removeAttribute("aria-selected");
    this.#active = rule;
    const row = rule && this.#rows.get(rule);
    row?.setAttribute("aria-selected", "true");
    if (reveals) row?.scrollIntoView({ block: "nearest" });
    if (row) $("search").setAttribute("aria-activedescendant", row.id);
    else $("search").removeAttribute("aria-activedescendant");
    $("details").hidden = !rule;
    $("details").textContent = `About ${rule?.kind.kind}`;
  }
}

function showReference({ reference }: Kind): void {
  $("reference-text").textContent = reference;
  $("reference").showModal();
  $("reference").scrollTop = 0;
}
