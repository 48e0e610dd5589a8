version: 1
kind: modular
meaning: >
  Any three successive digits leave three different remainders on division by `modulus`. An open line
  of two cells has two different remainders.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  modulus: {type: position, default: 3}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
  - {test: "modulus ≥ 1", asks: "a `modulus` of 1 or more"}
maths: |
  ∀group∈threes(line, edges, loop): allDifferent(⟨D(c) mod modulus : c∈group⟩)
drawing:
  - {line: [line, edges], colour: "#3fc1b8", closed: loop}
sketches: {modular line: "{cells}"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: modular r1c1-r1c2-r1c3-r1c4
  satisfies: 5 9 1 8
  breaks: 5 9 1 6
