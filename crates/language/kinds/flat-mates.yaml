version: 1
kind: flat-mates
meaning: Every `digit` on the board has `above` in the cell over it, or `below` in the cell under it.
parameters:
  digit: digit
  above: digit
  below: digit
maths: |
  let shows = λr:position, k:position, d:digit: onBoard(r, k) ∧ D(boardCell(r, k)) = d;
  ∀c∈C: D(c) = digit → shows(row(c) − 1, col(c), above) ∨ shows(row(c) + 1, col(c), below)
sketches: {Dutch flat mates: "digit 5 above 1 below 9"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: flat-mates digit 3 above 2 below 4
  satisfies: 2 3 3 4
  breaks: 4 3 3 4
