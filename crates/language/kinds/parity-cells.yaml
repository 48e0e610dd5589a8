version: 1
kind: parity-cells
aliases: [odd-even-cells]
meaning: The values of the cells are all odd, or all even, as stated. A fraction is neither.
parameters:
  cells: set<cell>
  parity: {type: "enum{odd, even}", keyword: true}
maths: |
  ∀c∈cells: whole(V(c)) ∧ (if parity = "odd" then odd(V(c)) else even(V(c)))
drawing:
  - {circle: cells, colour: "#bababa", fill: "#bababa", size: 0.64, if: 'parity = "odd"'}
  - {square: cells, colour: "#bababa", fill: "#bababa", size: 0.6, if: 'parity = "even"'}
  - {note: parity}
sketches: {odd cells: "{cells} odd", even cells: "{cells} even"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: parity-cells r1c1-r1c3 even
  satisfies: 8 5 2
  breaks: 8 4 7
