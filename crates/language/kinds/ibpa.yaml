version: 1
kind: ibpa
meaning: >
  Intra-box positional alignment: each digit keeps its column of the box along every band, and its row
  of the box along every stack.
needs:
  - {test: "boxesAlike()", asks: "regions that are rectangles of one shape"}
maths: |
  let agree = λa:list<set<cell>>, b:list<set<cell>>: ∀k∈[0,|a|): faceDigits(a[k]) = faceDigits(b[k]);
  ∀j∈[0,|Boxes|): ∀i∈[0,j): let a = Boxes[i]; let b = Boxes[j];
    (row(a[0]) = row(b[0]) → agree(boxColumns(a), boxColumns(b))) ∧ (col(a[0]) = col(b[0]) → agree(boxRows(a), boxRows(b)))
example:
  board:
    rows: 4
    cols: 4
    symbols: [1, 2, 3, 4]
    regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4], [r3c1, r3c2, r4c1, r4c2], [r3c3, r3c4, r4c3, r4c4]]
  rule: ibpa
  satisfies: "1234341221434321"
  breaks: "1243342143122134"
