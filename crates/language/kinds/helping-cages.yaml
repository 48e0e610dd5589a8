version: 1
kind: helping-cages
meaning: >
  Each cage's clue is its own total plus that of one other cage, which helps it. Every cage helps
  exactly one other. The totals all differ, none equals its own clue, and no digit repeats in a cage.
parameters:
  groups: {type: list<set<cell>>, description: The cages.}
  clues: {type: list<number>, description: One for each cage.}
needs:
  - {test: '|groups| ≥ 2 ∧ ∀group∈groups: |group| > 0', asks: "at least two cages, none of them empty"}
  - {test: '|clues| = |groups|', asks: "one clue for each cage"}
maths: |
  let cages = [0,|groups|);
  let total = λi:position: sum_D(groups[i]);
  let helps = λi:position, j:position: i ≠ j ∧ total(i) + total(j) = clues[j];
  # As the totals differ, no cage has two helpers; so if each helps, each is helped and none helps twice.
  allDifferent(⟨total(i) : i∈cages⟩)
  ∧ ∀i∈cages: noRepeats(groups[i]) ∧ total(i) ≠ clues[i] ∧ (∃j∈cages: helps(i, j)) ∧ (shortcut(true) → ∃j∈cages: helps(j, i))
drawing:
  - {each: "[0,|groups|)", cage: "groups[item]", colour: "#1565c0", text: "clues[item]"}
sketches: ["groups {groups} clues [?, 20]"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5]}
  rule: helping-cages groups [r1c1-r1c2,[r1c3],[r1c4]] clues [11,6,9]
  satisfies: 3 4 4 2
  breaks: 3 4 2 4
