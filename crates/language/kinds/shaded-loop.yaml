version: 1
kind: shaded-loop
meaning: >
  The shaded cells form one orthogonal loop, which does not touch itself, even at a corner. The cells
  before and after a turn do not count as touching, so a 2x2 square alone is such a loop.
parameters:
  cells: {type: set<cell>, default: [], description: Cells that are on the loop.}
  diagonalTouch: {type: boolean, default: false, description: Lets it touch itself at a corner.}
needs:
  - {test: "cells ⊆ C", asks: "cells of the board, not spare ones"}
maths: |
  let beside = λc:cell: moves("orthogonal", c) ∩ H;
  connected(H) ∧ (∀c∈H: |beside(c)| = 2) ∧ cells ⊆ H
  ∧ (diagonalTouch ∨ ∀pair∈movePairs("diagonal"): pair ⊆ H → beside(pair[0]) ∩ beside(pair[1]) ≠ ∅)
drawing:
  - {circle: cells, colour: "#00838f", fill: "#d5f3f6"}
  - {note: '"may touch at a corner"', if: diagonalTouch}
example:
  board: {rows: 3, cols: 3, symbols: [1]}
  rule: shaded-loop r1c1
  satisfies: |
    1 1 1
    1 1 1
    1 1 1
    shading
    ###
    #.#
    ###
  breaks: |
    1 1 1
    1 1 1
    1 1 1
    shading
    ###
    #.#
    ##.
