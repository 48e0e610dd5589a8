version: 1
kind: numbered-room
meaning: The first digit N points at the Nth cell, which holds the digit of the clue.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  digit: digit
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  |cells| > 0 ∧ D(cells[0]) ∈ [1,|cells|] ∧ ⟨D(c) : c∈cells⟩[D(cells[0]) − 1] = digit
drawing:
  - {outside: cells, text: digit, colour: "#6a1b9a"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: numbered-room r1c1-r1c2-r1c3-r1c4 digit 1
  satisfies: 3 4 1 2
  breaks: 3 1 4 2
