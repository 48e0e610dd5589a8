version: 1
kind: br
meaning: >
  Box repetition: every box is a copy of one in the top band.
needs:
  - {test: "boxesAlike()", asks: "regions that are rectangles of one shape"}
maths: |
  ∀box∈Boxes: ∃top∈Boxes: row(top[0]) = row(Boxes[0][0]) ∧ ∀p∈[0,|box|): D(box[p]) = D(top[p])
example:
  board:
    rows: 4
    cols: 4
    symbols: [1, 2, 3, 4]
    regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4], [r3c1, r3c2, r4c1, r4c2], [r3c3, r3c4, r4c3, r4c4]]
  rule: br
  satisfies: "1243342143122134"
  breaks: "1234341221434321"
