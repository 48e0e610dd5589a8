version: 1
kind: snake
meaning: >
  The shaded cells form one orthogonal path of two cells or more, which does not touch itself, even at a
  corner. The cells before and after a turn do not count as touching.
parameters:
  ends: {type: set<cell>, default: [], description: "Its head, its tail or both, if they are known."}
  diagonalTouch: {type: boolean, default: false, description: Lets it touch itself at a corner.}
needs:
  - {test: "|ends| ≤ 2 ∧ ends ⊆ C", asks: "at most two `ends`, and no spare cell"}
maths: |
  let beside = λc:cell: moves("orthogonal", c) ∩ H;
  let tips = {c∈H: |beside(c)| = 1};
  connected(H) ∧ (∀c∈H: |beside(c)| ≤ 2) ∧ tips ≠ ∅ ∧ ends ⊆ tips
  ∧ (diagonalTouch ∨ ∀pair∈movePairs("diagonal"): pair ⊆ H → beside(pair[0]) ∩ beside(pair[1]) ≠ ∅)
drawing:
  - {circle: ends, colour: "#558b2f", fill: "#dcedc8"}
  - {note: '"may touch at a corner"', if: diagonalTouch}
sketches: ["ends {first}-{last}"]
example:
  board: {rows: 2, cols: 3, symbols: [1]}
  rule: snake ends r1c1-r2c3
  satisfies: |
    1 1 1
    1 1 1
    shading
    ##.
    .##
  breaks: |
    1 1 1
    1 1 1
    shading
    ###
    .##
