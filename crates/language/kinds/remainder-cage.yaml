version: 1
kind: remainder-cage
meaning: The total of the digits in the cage leaves this remainder on division by the modulus.
parameters:
  cells: set<cell>
  modulus: position
  remainder: position
  distinct: {type: boolean, default: false, description: Forbids repeated digits.}
needs:
  - {test: 'modulus ≥ 1', asks: "a modulus of at least 1"}
maths: |
  (distinct → noRepeats(cells)) ∧ sum_D(cells) mod modulus = remainder
drawing:
  - {cage: cells, colour: "#a0522d", text: [remainder, '" mod "', modulus]}
sketches: ["{cells} modulus 3 remainder ?"]
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5]}
  rule: remainder-cage r1c1-r1c2-r1c3 modulus 4 remainder 3
  satisfies: 5 4 2
  breaks: 5 4 3
