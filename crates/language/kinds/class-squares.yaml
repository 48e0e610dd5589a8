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
    let shows = λclass:set<digit>: ∃c∈square: D(c) ∈ class;
    if |classes| ≤ 4 then (∀class∈classes: shows(class)) else (count class∈classes: shows(class)) = 4
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6]}
  rule: class-squares classes [[2, 3, 5], [4, 6]]
  satisfies: 1 2 3 4
  breaks: 1 2 3 5
