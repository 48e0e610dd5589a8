version: 1
kind: hidden-skyscraper
meaning: Digits are heights. The first one that is lower than an earlier one is the digit of the clue.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  digit: digit
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  let digits = ⟨D(c) : c∈cells⟩;
  let climbs = ⟨digits[i − 1] ≤ digits[i] : i∈[1,|cells|)⟩;
  let rises = ⟨digits[i − 1] < digits[i] ∧ digits[i − 1] ≠ digit : i∈[1,|cells|)⟩;
  let isHidden = λsteps:list<boolean>:
    ∃i∈[1,|cells|): digits[i] = digit ∧ digits[i − 1] > digit ∧ ∀step∈[0,i − 1): steps[step];
  if shortcut(allDifferent(digits)) then isHidden(rises) else isHidden(climbs)
drawing:
  - {outside: cells, text: digit, colour: "#00838f"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: hidden-skyscraper r1c1..r1c4 digit 2
  satisfies: 1 4 2 3
  breaks: 1 4 3 2
