version: 1
kind: limited-digits
meaning: The cells hold at most `max` different digits.
parameters:
  line: path<cell>
  max: number
maths: |
  |faceDigits(line)| ≤ max
drawing:
  - {line: line, colour: "#d7a6c8", text: ['"≤"', max]}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: limited-digits r1c1-r1c2-r1c3-r1c4 max 2
  satisfies: 8 3 3 8
  breaks: 8 3 5 8
