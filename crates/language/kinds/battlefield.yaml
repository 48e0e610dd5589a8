version: 1
kind: battlefield
meaning: >
  Each end of the line claims as many cells as its digit says, counting from itself. The digits that both
  ends claim, or that neither does, add up to the sum, which is 0 if the claims just meet. A claim is
  from 0 to the number of cells.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  sum: number
needs:
  - {test: "|cells| > 0", asks: a cell}
expects:
  - {test: "¬stopsShort(cells)", asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  let n = |cells|;
  ∃near, far∈[0,n]: D(cells[0]) = near ∧ D(cells[n − 1]) = far
    ∧ sum_D(⟨cells[i] : i∈[0,n), i < near ↔ i ≥ n − far⟩) = sum
drawing:
  - {outside: cells, text: sum, colour: "#bf360c"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: battlefield r1c1-r1c2-r1c3-r1c4 sum 4
  satisfies: 3 1 4 2
  breaks: 3 4 1 2
