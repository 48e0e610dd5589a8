version: 1
kind: fillomino
meaning: >
  Each orthogonal group of equal digits has as many cells as that digit says. So no group is larger than
  the greatest symbol.
maths: |
  ∀d∈𝔄: ∀area∈components({c∈C: D(c) = d}): |area| = d
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3]}
  rule: fillomino
  satisfies: |
    3 3 2
    3 1 2
  breaks: |
    3 3 2
    3 2 2
