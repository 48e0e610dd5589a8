version: 1
kind: molecules
meaning: >
  Some cells are electrons, among them every cell of an atom whose digit is at most `electronMax`. The
  electrons of each atom add up to the sum. A cell that two atoms share is an electron of both or of
  neither.
parameters:
  atoms: {type: list<set<cell>>, description: The cells around each atom.}
  sum: number
  electronMax: digit
maths: |
  ∃electrons ⊆ allCells(atoms):
    ∀atom∈atoms: (∀c∈atom: c∈electrons ∨ D(c) > electronMax) ∧ sum_D(atom ∩ electrons) = sum
drawing:
  - {dot: atoms, text: sum, fill: "#dcebfa", size: 0.4}
sketches: ["atoms {groups} sum ? electronMax 4"]
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6]}
  rule: molecules atoms [r1c1-r1c2-r2c1-r2c2] sum 8 electronMax 2
  satisfies: |
    1 5
    6 2
  breaks: |
    1 4
    6 2
