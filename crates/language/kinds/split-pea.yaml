version: 1
kind: split-pea
meaning: >
  The digits between the two ends of the line add up to a two-digit number that the ends spell, in one
  order or the other. Each end is from 0 to 9.
parameters:
  line: {type: path<cell>, description: "The whole line, with its ends."}
needs:
  - {test: "|line| ≥ 2", asks: "two cells or more"}
maths: |
  let a = line[0]; let b = line[|line| − 1];
  let inner = betweenPositions(line, 0, |line| − 1);
  0 ≤ D(a) ≤ 9 ∧ 0 ≤ D(b) ≤ 9 ∧ (sum_D(inner) = decimal(⟨a, b⟩) ∨ sum_D(inner) = decimal(⟨b, a⟩))
drawing:
  - {line: line, colour: "#8cc98c", size: 0.08}
  - {circle: "⟨line[0], line[|line| − 1]⟩", colour: "#8cc98c"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: split-pea r1c1-r1c2-r1c3-r1c4
  satisfies: 5 7 8 1
  breaks: 5 7 9 1
