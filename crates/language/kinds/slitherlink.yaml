version: 1
kind: slitherlink
meaning: >
  One loop runs along the edges of cells and never touches itself, and the cells inside it are the shaded
  ones. The digit in each marked cell counts its sides that lie on the loop.
parameters:
  cells: {type: set<cell>, default: []}
  number: {type: optional<position>, description: Stands for the digit in each marked cell.}
needs:
  - {test: "|C| = rows × cols", asks: "a board with no missing cell"}
  - {test: "cells ⊆ C", asks: "cells of the board, not spare ones"}
maths: |
  isEnclosure(H) ∧ ∀c∈cells: fences(H, c) = (if present(number) then unwrap(number) else D(c))
drawing:
  - {square: cells, colour: "#1565c0"}
  - {each: cells, label: item, text: number, if: present(number)}
sketches: {slitherlink: "{cells}", slitherlink with a number: "{cells} number 2"}
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3]}
  rule: slitherlink r1c1-r2c1
  satisfies: |
    3 1 2
    2 3 1
    shading
    ##.
    .##
  breaks: |
    3 1 2
    2 3 1
    shading
    ##.
    ..#
