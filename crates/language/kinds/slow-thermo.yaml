version: 1
kind: slow-thermo
meaning: Digits rise or stay the same at every step from the bulb, which is the first cell.
parameters:
  line: path<cell>
maths: |
  ∀step∈steps(line, false): D(step[0]) ≤ D(step[1])
drawing:
  - {line: line, colour: "#c9d3e6", size: 0.3}
  - {circle: "line[0]", colour: "#c9d3e6"}
sketches: {slow thermometer: "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: slow-thermo r1c1-r1c2-r1c3
  satisfies: 4 4 7
  breaks: 4 7 6
