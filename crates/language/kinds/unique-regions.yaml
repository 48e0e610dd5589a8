version: 1
kind: unique-regions
meaning: No digit repeats in a region.
parameters:
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
maths: |
  ∀region∈regions: noRepeats(region)
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: unique-regions regions [r1c1-r1c2, r1c3-r1c4]
  satisfies: 1 2 2 1
  breaks: 1 2 3 3
