version: 1
kind: same-class
meaning: >
  The digits in the cells all belong to one class. The classes are `parity`, `mod3` or `entropy`
  (thirds of the symbols, which must divide evenly).
parameters:
  cells: set<cell>
  classes: ClassSystem
maths: |
  hasClasses(classes) ∧ ∃id∈classIds(classes): ∀c∈cells: digitClass(classes, D(c)) = id
drawing:
  - {cage: cells, colour: "#6a1b9a", text: classes}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: same-class r1c1-r1c2-r1c3 classes "mod3"
  satisfies: 8 2 5
  breaks: 8 2 6
