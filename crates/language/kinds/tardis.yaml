version: 1
kind: tardis
meaning: The digit in the cell is greater than the digit in each listed neighbour.
parameters:
  cell: cell
  neighbours: set<cell>
maths: |
  ∀other∈neighbours: D(other) < D(cell)
drawing:
  - {area: cell, colour: "#6f9be8"}
  - {chevron: '⟨⟨cell, b⟩ : b∈neighbours ∩ moves("orthogonal", cell)⟩'}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: tardis cell r1c2 neighbours [r1c1, r1c3]
  satisfies: 5 8 7
  breaks: 5 7 7
