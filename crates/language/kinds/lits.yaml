version: 1
kind: lits
meaning: >
  The shaded cells of each region are a tetromino, and two tetrominoes that share a side differ in shape,
  however they are turned or reflected. All the shaded cells form one orthogonal group, which fills no
  2x2 square.
parameters:
  regions: {type: set<set<cell>>, default: Regions, description: They hold each cell of the board once.}
needs:
  - {test: "partition(regions, C)", asks: "regions that hold each cell of the board once"}
maths: |
  let meet = λS:set<cell>, T:set<cell>: ∃c∈S: moves("orthogonal", c) ∩ T ≠ ∅;
  connected(H) ∧ (∀square∈Squares: ¬(square ⊆ H))
  ∧ (∀region∈regions: |region ∩ H| = 4 ∧ connected(region ∩ H))
  ∧ ∀A, B∈regions, A ≠ B: meet(A ∩ H, B ∩ H) → ¬congruent(A ∩ H, B ∩ H)
drawing:
  - {cage: regions, if: "regions ≠ Regions"}
example:
  board: {rows: 2, cols: 3, symbols: [1], regions: [[r1c1, r1c2, r1c3, r2c1, r2c2, r2c3]]}
  rule: lits
  satisfies: |
    1 1 1
    1 1 1
    shading
    ###
    .#.
  breaks: |
    1 1 1
    1 1 1
    shading
    ##.
    ##.
