version: 1
kind: rellik-cage
meaning: The digits in the cage differ, and no selection of one or more of them adds up to the total.
parameters:
  cells: set<cell>
  total: number
maths: |
  noRepeats(cells) ∧
  if (|𝔄| ≤ 10 ∨ |cells| > 15) ∧ ∀c∈cells: D(c) = face(c) then ¬someAddUpTo({face(c) : c∈cells}, total)
  else ∀chosen⊆cells: |chosen| > 0 → sum_D(chosen) ≠ total
drawing:
  - {cage: cells, colour: "#c0392b", text: ['"≠"', total]}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5]}
  rule: rellik-cage r1c1..r1c3 total 6
  satisfies: 3 4 5
  breaks: 1 3 5
