version: 1
kind: tapa-clue
meaning: >
  The cell is unshaded, and the runs of shaded cells among the eight around it have the listed lengths, in
  any order. The edge of the board ends a run. How the shading joins up is left to `tapa-layout`.
parameters:
  cell: cell
  lengths: {type: list<position>, description: Empty if none of the eight is shaded.}
needs:
  - {test: "cell ∈ C", asks: "a cell of the board, not a spare one"}
  - {test: "∀length∈lengths: 1 ≤ length ≤ 8", asks: "`lengths` from 1 to 8: write `[]` for a clue of 0"}
maths: |
  let around = components(moves("king", cell) ∩ C ∩ H);
  ¬shaded(cell) ∧ ∀n∈[1,8]: (count run∈around: |run| = n) = (count length∈lengths: length = n)
drawing:
  - {square: cell, colour: "#5d4037"}
  - {label: cell, text: lengths}
sketches: ["cell {first} lengths [1, 2]"]
example:
  board: {rows: 2, cols: 3, symbols: [1]}
  rule: tapa-clue cell r1c2 lengths [1, 2]
  satisfies: |
    1 1 1
    1 1 1
    shading
    #.#
    #..
  breaks: |
    1 1 1
    1 1 1
    shading
    #..
    ##.
