version: 1
kind: class-squares
meaning: >
  Every 2x2 square of the board holds a digit of each listed class, or of four different classes if
  there are more than four.
parameters:
  classes: {type: list<set<digit>>, description: The digits of each class.}
needs:
  - {test: "|classes| > 0 ∧ allDifferent(flatten(classes))", asks: "`classes` that share no digit"}
maths: |
  ∀square∈Squares:
    if |classes| ≤ 4 then showsEach(⟨D(c) : c∈square⟩, classes)
    else (count class∈classes: ∃c∈square: D(c) ∈ class) = 4
sketches: ["classes [[1, 2], [3, 4]]"]
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6]}
  rule: class-squares classes [[2, 3, 5], [4, 6]]
  satisfies: 1 2 3 4
  breaks: 1 2 3 5
