version: 1
kind: coordinate-arrows
meaning: >
  The two digits of an arrow are a row and a column, counted from 1, and the cell there holds their sum.
  No two arrows name the same cell.
parameters:
  arrows: {type: list<list<cell>>, description: The base and the tip of each arrow.}
needs:
  - {test: '∀arrow∈arrows: |arrow| = 2', asks: "two cells in each arrow"}
maths: |
  let names = λarrow:list<cell>, r:position, k:position: D(arrow[0]) = r ∧ D(arrow[1]) = k;
  (∀arrow∈arrows: D(arrow[0]) ∈ [1,rows] ∧ D(arrow[1]) ∈ [1,cols])
  ∧ ∀r∈[1,rows]: ∀k∈[1,cols]:
    (count arrow∈arrows: names(arrow, r, k)) ≤ 1
    ∧ ∀arrow∈arrows: names(arrow, r, k) → onBoard(r − 1, k − 1) ∧ D(boardCell(r − 1, k − 1)) = r + k
drawing:
  - {arrow: arrows, colour: "#5c8fd6"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: coordinate-arrows arrows [r1c1-r1c2]
  satisfies: |
    2 1
    3 4
  breaks: |
    2 1
    4 3
