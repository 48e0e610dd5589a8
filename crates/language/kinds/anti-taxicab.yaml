version: 1
kind: anti-taxicab
meaning: Two cells that both hold N are never exactly N orthogonal steps apart.
maths: |
  ∀n∈[1,rows + cols):
    let holding = {c∈C: D(c) = n};
    ∀c∈holding: ∀down∈[0,⌊n / 2⌋]: ∀other∈leaps(c, down, n − down) ∩ C: cellIndex(c) < cellIndex(other) → D(other) ≠ n
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: anti-taxicab
  satisfies: 2 2 1 3
  breaks: 2 1 2 3
