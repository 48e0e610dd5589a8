version: 1
kind: same-region
meaning: All the cells lie in one region.
parameters:
  cells: list<cell>
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
maths: |
  ∀j∈[0,|cells|): ∀i∈[0,j): samePartition(regions, cells[i], cells[j])
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3]}
  rule: |
    same-region r1c1-r1c3 regions ({{c∈C: D(c) = d} : d∈𝔄})
  satisfies: 1 2 1
  breaks: 1 2 2
