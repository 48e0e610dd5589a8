// Finding and making elements. A puzzle's words reach the page through these as text nodes alone.

/** The elements of index.html that are more than an `HTMLElement`, by id. */
interface Controls {
  file: HTMLInputElement;
  link: HTMLInputElement;
  name: HTMLInputElement;
  search: HTMLInputElement;
  shared: HTMLInputElement;
  help: HTMLDialogElement;
  puzzles: HTMLDialogElement;
  reference: HTMLDialogElement;
  sharing: HTMLDialogElement;
}

export function $<Id extends string>(id: Id) {
  return document.getElementById(id) as Id extends keyof Controls ? Controls[Id] : HTMLElement;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(words: string, action: () => unknown, properties: Partial<HTMLButtonElement> = {}) {
  return element("button", { type: "button", onclick: action, ...properties }, words);
}

export function shape<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Record<string, string | number>) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  return made;
}

/** A sentence, with what stands between backticks as code. */
export function prose(sentence: string): (Node | string)[] {
  return sentence.split(/`([^`]+)`/).map((piece, place) => (place % 2 ? element("code", {}, piece) : piece));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes the buttons in `group` one tab stop, with the arrow keys between them, whatever it comes to hold. */
export function oneTabStop(group: HTMLElement): void {
  const usable = () => [...group.querySelectorAll<HTMLButtonElement>("button:enabled:not([hidden])")];
  const settle = (stop?: HTMLButtonElement) => {
    const all = usable();
    stop ??= all.find((one) => one.getAttribute("tabindex") === "0") ?? all[0];
    group.querySelectorAll("button").forEach((one) => (one.tabIndex = one === stop ? 0 : -1));
  };
  const changes = { childList: true, subtree: true, attributeFilter: ["disabled", "hidden"] };
  new MutationObserver(() => settle()).observe(group, changes);
  settle();
  group.addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement && settle(target));
  group.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const all = usable();
    all.at((all.indexOf(event.target) + step) % all.length)?.focus();
  });
}
