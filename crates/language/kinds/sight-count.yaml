version: 1
kind: sight-count
aliases: [cave-clue]
meaning: >
  The digit in each marked cell counts the cells that it sees along its row and column, itself once
  included. A cell of the other shade blocks the view. Marked cells are `unshaded` unless the clue says
  `shaded` or `either`.
parameters:
  cells: set<cell>
  shade: {type: "enum{unshaded, shaded, either}", default: unshaded, keyword: true, description: That of the marked cells.}
  number: {type: optional<position>, description: Stands for the digit in each marked cell.}
needs:
  - {test: "cells ⊆ C", asks: "cells of the board, not spare ones"}
maths: |
  ∀c∈cells:
    (shade = "either" ∨ shaded(c) = (shade = "shaded"))
    ∧ 1 + |sees(c, "orthogonal", λk:cell: shaded(k) ≠ shaded(c))| = (if present(number) then unwrap(number) else D(c))
drawing:
  - {diamond: cells, colour: "#8d6e63"}
  - {each: cells, label: item, text: number, if: present(number)}
  - {note: shade}
sketches: ["{cells}", "{cells} shaded", "{cells} either"]
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3, 4]}
  rule: sight-count r1c1
  satisfies: |
    3 1 2
    4 2 1
    shading
    ..#
    .#.
  breaks: |
    3 1 2
    4 2 1
    shading
    .#.
    .#.
