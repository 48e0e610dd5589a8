version: 1
kind: region-numbers
meaning: >
  The cells stand for those of the board, in reading order, and each holds the number of its region.
  Regions take the symbols in turn, in the order of their first cells.
parameters:
  cells: list<cell>
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
needs:
  - {test: '|cells| = |C|', asks: "one cell for each cell of the board"}
maths: |
  let label = λc:cell: D(cells[indexOf(CellList, c)]);
  (∀c∈C: label(c) = 𝔄[partNumber(regions, c)])
  ∧ ∀pair∈movePairs("orthogonal"): samePartition(regions, pair[0], pair[1]) ↔ label(pair[0]) = label(pair[1])
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: region-numbers r1c1..r1c4 regions [r1c1-r1c2, r1c3-r1c4]
  satisfies: 1 1 2 2
  breaks: 2 2 1 1
