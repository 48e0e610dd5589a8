version: 1
kind: class-line
meaning: >
  With n classes of digits, any n successive cells of the line hold a digit of each class. The digits
  of a shorter line come from different classes.
parameters:
  line: path<cell>
  classes: {type: list<set<digit>>, description: The digits of each class.}
needs:
  - {test: "|classes| > 0 ∧ allDifferent(flatten(classes))", asks: "`classes` that share no digit"}
maths: |
  let n = |classes|;
  (∀c∈line: D(c) ∈ flatten(classes))
  ∧ ∀i∈[0,|line|): ∀j∈[i + 1,minimumPosition(i + n, |line|)):
    ∀class∈classes: D(line[i]) ∉ class ∨ D(line[j]) ∉ class
drawing:
  - {line: line, colour: "#e39aa9"}
sketches: ["{cells} classes [[1, 2], [3, 4]]"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6]}
  rule: class-line r1c1-r1c2-r1c3-r1c4 classes [[2, 3, 5], [1, 4, 6]]
  satisfies: 2 4 5 1
  breaks: 2 4 6 3
