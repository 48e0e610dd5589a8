version: 1
kind: dac-wrap
meaning: >
  Digit adjacency consistency, with each box as a torus: a digit has the same neighbour on each side in
  every box. So each box is the first one, shifted round.
needs:
  - {test: "boxesAlike()", asks: "regions that are rectangles of one shape"}
maths: |
  let first = Boxes[0];
  let height = |boxRows(first)|;
  let width = |boxColumns(first)|;
  ∀box∈Boxes: ∃down∈[0,height): ∃right∈[0,width): ∀i∈[0,height): ∀j∈[0,width):
    D(first[i × width + j]) = D(box[((i + down) mod height) × width + (j + right) mod width])
example:
  board:
    rows: 4
    cols: 4
    symbols: [1, 2, 3, 4]
    regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4], [r3c1, r3c2, r4c1, r4c2], [r3c3, r3c4, r4c3, r4c4]]
  rule: dac-wrap
  satisfies: "1234341221434321"
  breaks: "1234341223414123"
