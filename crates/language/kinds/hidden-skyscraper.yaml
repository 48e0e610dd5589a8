version: 1
kind: hidden-skyscraper
meaning: Digits are heights. The first one that is lower than an earlier one is the digit of the clue.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  digit: digit
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  firstDropsTo(⟨D(c) : c∈cells⟩, digit)
drawing:
  - {outside: cells, text: digit, colour: "#00838f"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: hidden-skyscraper r1c1..r1c4 digit 2
  satisfies: 1 4 2 3
  breaks: 1 4 3 2
