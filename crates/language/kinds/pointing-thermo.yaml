version: 1
kind: pointing-thermo
meaning: >
  Digits rise at every step from the bulb. The digit at the tip counts cells along the ray, from 1,
  and the cell that it reaches holds the digit of the bulb.
parameters:
  line: path<cell>
  ray: {type: list<cell>, description: "The cells that the tip points at, nearest first."}
needs:
  - {test: "|line| > 0", asks: "a cell on its line"}
maths: |
  let tip = line[|line| − 1];
  (∀step∈steps(line, false): D(step[0]) < D(step[1]))
  ∧ D(tip) ∈ [1,|ray|]
  ∧ ∀i∈[0,|ray|): D(tip) = i + 1 → D(ray[i]) = D(line[0])
drawing:
  - {line: line, colour: "#d9cfbf", size: 0.3}
  - {circle: "line[0]", colour: "#d9cfbf", fill: "#d9cfbf"}
  - {pointer: "⟨line[|line| − 1]⟩ + ray"}
sketches: {pointing thermometer: "{group1} ray {group2}"}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: pointing-thermo r1c1-r1c2 ray r1c3-r1c4-r1c5
  satisfies: 2 3 7 8 2
  breaks: 2 3 7 2 8
