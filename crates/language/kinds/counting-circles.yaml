version: 1
kind: counting-circles
meaning: A digit in a circle says how many of the circles hold that digit.
parameters:
  cells: set<cell>
maths: |
  let shown = faceDigits(cells);
  if shortcut(|cells| < 64 ∧ shown ⊆ setOf(𝔄)) then
    let times = tally(⟨D(c) : c∈cells⟩); ∀k∈[0,|𝔄|): times[k] = 0 ∨ times[k] = 𝔄[k]
  else (∀d∈shown: (count c∈cells: D(c) = d) = d) ∧ (shortcut(true) → (sum d∈shown: d) = |cells|)
drawing:
  - {circle: cells, colour: "#555555"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: counting-circles r1c1-r1c2-r1c3-r1c4
  satisfies: 3 1 3 3
  breaks: 3 1 3 2
