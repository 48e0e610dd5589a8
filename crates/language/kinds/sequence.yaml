version: 1
kind: sequence
aliases: [sequence-line]
meaning: The digits change by the same amount at every step of the line. That amount may be 0.
parameters:
  line: path<cell>
maths: |
  ∀three∈windows(line, 3, false): D(three[0]) + D(three[2]) = 2 × D(three[1])
drawing:
  - {line: line, colour: "#9db4c0"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: sequence r1c1-r1c2-r1c3-r1c4
  satisfies: 8 6 4 2
  breaks: 8 6 4 6
