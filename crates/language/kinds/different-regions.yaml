version: 1
kind: different-regions
meaning: No two of the cells lie in one region.
parameters:
  cells: set<cell>
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
maths: |
  ∀a, b∈cells: cellIndex(a) < cellIndex(b) → ¬samePartition(regions, a, b)
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3]}
  rule: |
    different-regions r1c1-r1c3 regions ({{c∈C: D(c) = d} : d∈𝔄})
  satisfies: 1 2 2
  breaks: 1 2 1
