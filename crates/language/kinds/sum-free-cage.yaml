version: 1
kind: sum-free-cage
meaning: >
  The digits in the cage differ. Add any two of them, or one to itself: the remainder on division by the
  modulus is not in the cage.
parameters:
  cells: set<cell>
  modulus: position
needs:
  - {test: 'modulus ≥ 1', asks: "a modulus of at least 1"}
maths: |
  let shown = faceDigits(cells);
  noRepeats(cells) ∧ ∀a, b∈shown: a ≤ b → (a + b) mod modulus ∉ shown
drawing:
  - {cage: cells, colour: "#2e7d32", text: ['"mod "', modulus]}
sketches: ["{cells} modulus 10"]
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4, 5, 6]}
  rule: sum-free-cage r1c1-r1c2 modulus 7
  satisfies: 2 5
  breaks: 5 6
