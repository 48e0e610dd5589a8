version: 1
kind: region-count
meaning: >
  The digit in `cell` says how many of the cells lie in the region of the first of them, which counts
  too.
parameters:
  cells: list<cell>
  cell: cell
  offset: {type: position, default: 0, description: Is added to the digit.}
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
needs:
  - {test: '|cells| > 0', asks: "a cell"}
maths: |
  let own = part(regions, cells[0]); D(cell) + offset = (count c∈cells: c ∈ own)
drawing:
  - {circle: cell, colour: "#8d6e63"}
  - {pointer: "⟨⟨cells[0], c⟩ : c∈cells, c ≠ cells[0]⟩", if: "∀c∈cells: c = cells[0] ∨ king(cells[0], c)"}
  - {cage: cells, colour: "#8d6e63", if: "∃c∈cells: c ≠ cells[0] ∧ ¬king(cells[0], c)"}
sketches: ["{cells} cell {first}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: region-count r1c2-r1c1-r1c3 cell r1c2 regions [r1c1-r1c2, r1c3-r1c4]
  satisfies: 1 2 3 4
  breaks: 1 3 2 4
