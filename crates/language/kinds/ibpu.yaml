version: 1
kind: ibpu
meaning: >
  Intra-box positional uniqueness, or disjoint groups: no digit takes the same position in two boxes.
needs:
  - {test: "boxesAlike()", asks: "regions that are rectangles of one shape"}
maths: |
  ∀p∈[0,|Boxes[0]|): allDifferent(⟨D(box[p]) : box∈Boxes⟩)
sketches: {disjoint groups: ""}
example:
  board:
    rows: 4
    cols: 4
    symbols: [1, 2, 3, 4]
    regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4], [r3c1, r3c2, r4c1, r4c2], [r3c3, r3c4, r4c3, r4c4]]
  rule: ibpu
  satisfies: "1234341221434321"
  breaks: "1243342143122134"
