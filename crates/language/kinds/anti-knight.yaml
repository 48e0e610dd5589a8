version: 1
kind: anti-knight
meaning: Cells a knight's move apart hold different digits.
maths: |
  ∀pair∈movePairs("knight"): face(pair[0]) ≠ face(pair[1])
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3, 4]}
  rule: anti-knight
  satisfies: 1 2 3 1 2 4
  breaks: 1 2 3 4 2 1
