version: 1
kind: layered-cage
meaning: >
  In the cage, every digit that is listed in `upper` lies in a higher row than every digit that is not.
parameters:
  cells: set<cell>
  upper: set<digit>
maths: |
  ∀a, b∈cells: row(a) ≤ row(b) ∧ D(b) ∈ upper → D(a) ∈ upper
drawing:
  - {cage: cells, colour: "#00695c", text: upper}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: layered-cage r1c1-r1c2-r2c1-r2c2 upper [3,4]
  satisfies: |
    4 3
    1 2
  breaks: |
    4 1
    3 2
