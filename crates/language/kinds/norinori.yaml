version: 1
kind: norinori
meaning: >
  Each region holds two shaded cells, and each shaded cell shares a side with exactly one other. The
  dominoes that they form may cross the borders of regions.
parameters:
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
needs:
  - {test: "|regions| > 0 ∧ ∀region∈regions: region ⊆ C", asks: "regions, with no spare cell"}
maths: |
  (∀region∈regions: |region ∩ H| = 2) ∧ ∀c∈H: |moves("orthogonal", c) ∩ H| = 1
drawing:
  - {cage: regions, if: "regions ≠ Regions"}
example:
  board: {rows: 2, cols: 4, symbols: [1], regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4]]}
  rule: norinori
  satisfies: |
    1 1 1 1
    1 1 1 1
    shading
    ##..
    ..##
  breaks: |
    1 1 1 1
    1 1 1 1
    shading
    ##.#
    ..#.
