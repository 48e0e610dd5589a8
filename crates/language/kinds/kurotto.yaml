version: 1
kind: kurotto
meaning: >
  Each marked cell is unshaded, and its digit is the total size of the orthogonal groups of shaded cells
  that share a side with it. A group counts once, however many sides it shares.
parameters:
  cells: set<cell>
  number: {type: optional<position>, description: Stands for the digit in each marked cell.}
needs:
  - {test: "cells ⊆ C", asks: "cells of the board, not spare ones"}
maths: |
  ∀c∈cells: ¬shaded(c)
    ∧ |component(H ∪ {c}, c)| − 1 = (if present(number) then unwrap(number) else D(c))
drawing:
  - {circle: cells, colour: "#37474f"}
  - {each: cells, label: item, text: number, if: present(number)}
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3, 4]}
  rule: kurotto r1c1
  satisfies: |
    3 1 2
    4 2 1
    shading
    .##
    #..
  breaks: |
    3 1 2
    4 2 1
    shading
    .#.
    #.#
