version: 1
kind: index
meaning: >
  With `axis column`, the digit X in a marked cell says that its row holds the number of its column in
  column X. With `axis row`, it says that its column holds the number of its row in row X. Rows and
  columns count from 1, and X must be on the board.
parameters:
  cells: set<cell>
  axis: "enum{row, column}"
ignores: [strips]
needs:
  - {test: "cells ⊆ C", asks: "cells of the board, not spare ones"}
maths: |
  let place = λc:cell: 1 + (if axis = "row" then row(c) else col(c));
  ∀c∈cells:
    let house = if axis = "row" then columnHouse(col(c)) else rowHouse(row(c));
    if |house| = (if axis = "row" then rows else cols) then
      D(c) ∈ [1,|house|] ∧ ⟨D(other) : other∈house⟩[D(c) − 1] = place(c)
    else D(c) ∈ {place(other) : other∈house} ∧ ∀other∈house: D(c) = place(other) → D(other) = place(c)
drawing:
  - {area: cells, colour: "#e57373", if: 'axis = "column"'}
  - {area: cells, colour: "#64b5f6", if: 'axis = "row"'}
  - {note: axis}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: index r1c1 axis "column"
  satisfies: 3 4 1 2
  breaks: 3 1 4 2
