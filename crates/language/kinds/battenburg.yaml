version: 1
kind: battenburg
meaning: >
  Each marked 2x2 square is chequered: odd and even digits, or shaded and unshaded cells, alternate
  around it.
parameters:
  marks:
    type: "list<record{r: position, k: position}>"
    description: The row and column of each square's top left cell, counted from 0.
  scope: {type: set<cell>, default: C, description: The cells on which squares lie.}
  mode: {type: "enum{parity, selection}", default: parity, description: "`selection` reads the shading."}
  selectionRef: {type: string, default: H, description: "Only H, the shading, is supported."}
  positive: {type: boolean, default: true, description: Whether marked squares have to be chequered.}
  exhaustive: {type: boolean, default: false, description: No other square in the scope is chequered.}
needs:
  - test: '∀m∈marks: ∀r∈{m.r, m.r + 1}: ∀k∈{m.k, m.k + 1}: onBoard(r, k) ∧ boardCell(r, k) ∈ scope'
    asks: "each marked square to lie wholly in the scope"
  - test: 'mode = "parity" ∨ selectionRef = "H"'
    asks: "the selection H, which is the shading: no other is supported"
  - {test: "scope ⊆ C", asks: "a `scope` with no spare cell"}
maths: |
  let dark = λc:cell: if mode = "parity" then odd(D(c)) else shaded(c);
  let chequered = λsquare:set<cell>: ∀a, b∈square: cellIndex(a) < cellIndex(b) ∧ orth(a, b) → dark(a) ≠ dark(b);
  let marked = {window2(mark.r, mark.k) : mark∈marks};
  (positive → ∀square∈marked: chequered(square))
  ∧ (exhaustive → ∀square∈Squares: square ⊆ scope ∧ square ∉ marked → ¬chequered(square))
drawing:
  - {each: marks, dot: "window2(item.r, item.k)", fill: "#f7b2c8", size: 0.34}
  - {note: '"all given"', if: exhaustive}
sketches: ['marks [{"r": {top}, "k": {left}}]']
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6]}
  rule: |
    battenburg marks [{"r":0,"k":0}]
  satisfies: |
    6 3
    5 2
  breaks: |
    6 3
    2 5
