version: 1
kind: dac-flat
meaning: >
  Digit adjacency consistency, without wrapping: wherever a digit has a neighbour on some side within
  its box, that neighbour is the same digit.
needs:
  - {test: "boxesAlike()", asks: "regions that are rectangles of one shape"}
maths: |
  let size = |Boxes[0]|;
  let width = |boxColumns(Boxes[0])|;
  let agree = λstep:position, starts:set<position>:
    ∀j∈[0,|Boxes|): ∀i∈[0,j): let a = Boxes[i]; let b = Boxes[j];
      ∀p, q∈starts: D(a[p]) = D(b[q]) ↔ D(a[p + step]) = D(b[q + step]);
  agree(1, {p∈[0,size): p mod width < width − 1}) ∧ agree(width, [0,size − width))
example:
  board:
    rows: 4
    cols: 4
    symbols: [1, 2, 3, 4]
    regions: [[r1c1, r1c2, r2c1, r2c2], [r1c3, r1c4, r2c3, r2c4], [r3c1, r3c2, r4c1, r4c2], [r3c3, r3c4, r4c3, r4c4]]
  rule: dac-flat
  satisfies: "1234341221434321"
  breaks: "1234342143122143"
