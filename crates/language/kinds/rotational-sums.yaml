version: 1
kind: rotational-sums
meaning: >
  Each digit and the one that a half turn of the board puts in its place add up to a listed sum. A
  centre cell is added to itself.
parameters:
  sums: list<number>
needs:
  - test: |
      ∀c∈C: onBoard(rows − 1 − row(c), cols − 1 − col(c))
    asks: "a board that a half turn leaves the same"
maths: |
  ∀c∈C: cellIndex(c) ≤ cellIndex(turn(c)) → D(c) + D(turn(c)) ∈ sums
drawing:
  - {note: sums}
sketches: ["sums [10]"]
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: rotational-sums sums [7, 8]
  satisfies: 2 4 5
  breaks: 2 3 5
