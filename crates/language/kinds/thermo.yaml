version: 1
kind: thermo
meaning: Values rise at every step from the bulb, which is the first cell.
parameters:
  line: path<cell>
  orientation: {type: "enum{forward, reverse, either}", default: forward, description: Which end is the bulb.}
  channel: {type: Channel, default: V, description: Whether digits or values are compared.}
maths: |
  let rises = λfrom:position, to:position:
    ∀step∈steps(line, false): read(channel, step[from]) < read(channel, step[to]);
  orientation ≠ "reverse" ∧ rises(0, 1) ∨ orientation ≠ "forward" ∧ rises(1, 0)
drawing:
  - {line: line, colour: "#cfcfcf", size: 0.3}
  - {circle: "line[0]", colour: "#cfcfcf", fill: "#cfcfcf", if: 'orientation = "forward"'}
  - {circle: "line[|line| − 1]", colour: "#cfcfcf", fill: "#cfcfcf", if: 'orientation = "reverse"'}
  - {note: '"either way"', if: 'orientation = "either"'}
sketches: {thermometer: "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: thermo r1c1-r1c2-r1c3
  satisfies: 2 5 6
  breaks: 2 5 5
