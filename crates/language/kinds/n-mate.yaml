version: 1
kind: n-mate
meaning: >
  The digit N in the cell, plus the digit in the Nth cell of the ray, is the total of the cage. The
  digits in the cage differ.
parameters:
  cell: cell
  ray: {type: list<cell>, description: Nearest first.}
  cage: set<cell>
maths: |
  noRepeats(cage) ∧ D(cell) ∈ [1,|ray|] ∧ ∀n∈[1,|ray|]: D(cell) = n → sum_D(cage) − D(ray[n − 1]) = n
drawing:
  - {cage: cage}
  - {pointer: "⟨cell⟩ + ray"}
sketches: ["cell {group1} ray {group2} cage {group3}"]
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3, 4, 5]}
  rule: n-mate cell r1c1 ray r1c2-r1c3 cage r2c1-r2c2
  satisfies: |
    2 1 5
    3 4 1
  breaks: |
    2 5 1
    3 4 1
