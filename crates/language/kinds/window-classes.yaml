version: 1
kind: window-classes
meaning: >
  Every 2x2 square of the board holds a digit of each class. The classes are `parity`, `mod3` or
  `entropy` (thirds of the symbols, which must divide evenly).
parameters:
  classes: ClassSystem
maths: |
  hasClasses(classes) ∧
  if faceDigits(C) ⊆ setOf(𝔄) then
    let members = ⟨{d∈setOf(𝔄): digitClass(classes, d) = id} : id∈classIds(classes)⟩;
    ∀square∈Squares: showsEach(⟨D(c) : c∈square⟩, members)
  else ∀id∈classIds(classes):
    let members = {c∈C: digitClass(classes, D(c)) = id};
    ∀square∈Squares: ∃c∈square: c ∈ members
drawing:
  - {note: classes}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: window-classes classes "entropy"
  satisfies: 2 9 5 3
  breaks: 2 9 7 3
