version: 1
kind: pressure-gauge
meaning: >
  The digit in the cell counts the listed neighbours whose digits are greater than it (`low`) or less
  than it (`high`).
parameters:
  type: {type: "enum{low, high}", keyword: true}
  cell: cell
  neighbours: set<cell>
maths: |
  D(cell) = (count other∈neighbours: if type = "low" then D(other) > D(cell) else D(other) < D(cell))
drawing:
  - {circle: cell, colour: "#e57373", if: 'type = "high"'}
  - {circle: cell, colour: "#64b5f6", if: 'type = "low"'}
  - {note: type}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: pressure-gauge type "high" cell r1c1 neighbours r1c2-r1c3-r1c4
  satisfies: 2 1 6 1
  breaks: 2 1 6 2
