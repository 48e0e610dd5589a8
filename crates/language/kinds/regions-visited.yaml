version: 1
kind: regions-visited
meaning: The digit in `cell` says how many regions hold one of the cells or more.
parameters:
  cells: list<cell>
  cell: cell
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
maths: |
  D(cell) = (count j∈[0,|cells|): ∀i∈[0,j): ¬samePartition(regions, cells[j], cells[i]))
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: regions-visited r1c1..r1c3 cell r1c1 regions [r1c1-r1c2, r1c3-r1c4]
  satisfies: 2 1 3 4
  breaks: 3 1 2 4
