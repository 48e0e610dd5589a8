version: 1
kind: index-line
meaning: >
  Every digit names a position on the line, counting from 1. If position i holds j, then position j
  holds i.
parameters:
  line: path<cell>
maths: |
  (∀c∈line: D(c) ∈ [1,|line|])
  ∧ ∀j∈[0,|line|): ∀i∈[0,j): D(line[i]) = j + 1 ↔ D(line[j]) = i + 1
drawing:
  - {line: line, colour: "#7fb2a0"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: index-line r1c1-r1c2-r1c3-r1c4
  satisfies: 3 2 1 4
  breaks: 3 1 2 4
