version: 1
kind: tdc
meaning: >
  Triplet digit consistency: the rows of every box have the same sets of digits, in some order, and so
  do the columns.
needs:
  - {test: "boxesAlike()", asks: "regions that are rectangles of one shape"}
maths: |
  let recur = λown:list<set<cell>>, first:list<set<cell>>: ∀a∈own: ∃b∈first: faceDigits(a) = faceDigits(b);
  ∀box∈Boxes: recur(boxRows(box), boxRows(Boxes[0])) ∧ recur(boxColumns(box), boxColumns(Boxes[0]))
example:
  board:
    rows: 4
    cols: 4
    symbols: [1, 2, 3, 4]
    regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4], [r3c1, r3c2, r4c1, r4c2], [r3c3, r3c4, r4c3, r4c4]]
  rule: tdc
  satisfies: "1234341221434321"
  breaks: "1234341223414123"
