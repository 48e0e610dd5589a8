version: 1
kind: ordered-block
meaning: Somewhere among the cells, the listed digits stand side by side in that order.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  digits: list<digit>
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  |digits| = 0 ∨ ∃block∈windows(cells, |digits|, false): ∀i∈[0,|block|): D(block[i]) = digits[i]
drawing:
  - {outside: cells, text: digits, colour: "#00695c"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: ordered-block r1c1-r1c2-r1c3-r1c4 digits [4,1]
  satisfies: 2 4 1 3
  breaks: 4 2 1 3
