version: 1
kind: anti-king
meaning: Cells that touch, at a side or a corner, hold different digits.
maths: |
  ∀pair∈movePairs("king"): face(pair[0]) ≠ face(pair[1])
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3, 4]}
  rule: anti-king
  satisfies: 1 2 1 3 4 3
  breaks: 1 2 1 3 4 2
