version: 1
kind: hidden-skyscraper
meaning: Digits are heights. The first one that is lower than an earlier one is the digit of the clue.
parameters:
  cells: {type: list<cell>, description: "In order, starting beside the clue."}
  digit: digit
maths: |
  let climbs = ⟨D(cells[i − 1]) ≤ D(cells[i]) : i∈[1,|cells|)⟩;
  ∃i∈[1,|cells|): D(cells[i]) = digit ∧ D(cells[i − 1]) > digit ∧ ∀step∈[0,i − 1): climbs[step]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: hidden-skyscraper r1c1..r1c4 digit 2
  satisfies: 1 4 2 3
  breaks: 1 4 3 2
