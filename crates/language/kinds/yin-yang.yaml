version: 1
kind: yin-yang
meaning: The shaded cells form one orthogonal group, so do the unshaded, and no 2x2 square is of one shade.
maths: |
  connected(H) ∧ connected(C − H) ∧ ∀square∈Squares: ¬uniform(square)
example:
  board: {rows: 2, cols: 2, symbols: [1]}
  rule: yin-yang
  satisfies: |
    1 1
    1 1
    shading
    ##
    .#
  breaks: |
    1 1
    1 1
    shading
    #.
    .#
