version: 1
kind: tapa-layout
meaning: The shaded cells form one orthogonal group, which is not empty and fills no 2x2 square.
maths: |
  connected(H) ∧ ∀square∈Squares: ¬(square ⊆ H)
example:
  board: {rows: 2, cols: 3, symbols: [1]}
  rule: tapa-layout
  satisfies: |
    1 1 1
    1 1 1
    shading
    ###
    #.#
  breaks: |
    1 1 1
    1 1 1
    shading
    ###
    ##.
