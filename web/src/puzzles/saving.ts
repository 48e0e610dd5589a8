// The ways out: a link, and downloads.

import type { Analysis } from "../analysis.ts";
import { $, oneTabStop } from "../dom.ts";
import type { Desk } from "./desk.ts";

export function offerSaving(analysis: Analysis, desk: Desk, picture: () => string): void {
  const save = (content: BlobPart | undefined, ending: string) => {
    if (content === undefined) return;
    const name =
      desk.entry?.name
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "puzzle";
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name + ending }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const showLink = (link: string | undefined, words: string) => {
    if (!link) return;
    $("shared").value = link.trim();
    $("shared-note").textContent = words;
    $("copy").textContent = "Copy";
    $("sharing").showModal();
    $("shared").select();
  };
  const convert = async (to: "sudokupad" | "fpuzzles" | "iss", words: string) => {
    const response = await analysis.prepare({ type: "convert", to });
    const warnings = response?.warnings?.map(({ message }) => `Note: ${message}.`) ?? [];
    showLink(response?.text, [words, ...warnings].join(" "));
  };
  const actions = {
    "save-text": () => save(analysis.text, ".rules"),
    "save-puzzle": async () => save((await analysis.prepare({ type: "describe" }))?.svg, ".svg"),
    "save-picture": () => save(picture(), ".svg"),
    "save-json": async () => save((await analysis.prepare({ type: "convert", to: "json" }))?.text, ".json"),
    "save-dimacs": async () => save((await analysis.prepare({ type: "export" }))?.dimacs, ".cnf"),
    "save-certificate": async () => save(await analysis.certificate(), "-certificate.zip"),
    "save-sudokupad": () => convert("sudokupad", "This opens the puzzle in SudokuPad, and here again."),
    "save-fpuzzles": () => convert("fpuzzles", "SudokuPad opens this too, and other solvers read its rules."),
    "save-iss": () => convert("iss", "Paste this into Interactive Sudoku Solver."),
    share: async () => {
      const fragment = (await analysis.prepare({ type: "share" }))?.text;
      const words = "The whole text is in the link, after the #, so no server sees it. Later edits are not.";
      showLink(fragment && location.href.split("#")[0] + fragment, words);
    },
    copy: async () => {
      $("shared").select();
      // A page that is not served securely has no clipboard.
      const isCopied = await navigator.clipboard?.writeText($("shared").value).then(
        () => true,
        () => false,
      );
      $("copy").textContent = isCopied ? "Copied" : "Press Ctrl-C";
    },
  };
  Object.entries(actions).forEach(([id, action]) => $(id).addEventListener("click", action));
  $("downloads").addEventListener("click", () => $("downloads").hidePopover());
  oneTabStop($("downloads"));
}
