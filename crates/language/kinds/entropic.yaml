version: 1
kind: entropic
meaning: >
  Any three successive digits come from the three different thirds of the symbols (low, middle and
  high). An open line of two cells uses two thirds. It never holds unless the symbols divide evenly
  into thirds.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  hasThirds ∧ ∀group∈threes(line, edges, loop): allDifferent(⟨classEntropy(D(c)) : c∈group⟩)
drawing:
  - {line: [line, edges], colour: "#ffb98a", closed: loop}
sketches: {entropic line: "{cells}"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: entropic r1c1-r1c2-r1c3-r1c4
  satisfies: 8 2 5 9
  breaks: 8 2 5 3
