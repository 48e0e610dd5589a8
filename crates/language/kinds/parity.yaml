version: 1
kind: parity
aliases: [parity-line]
meaning: Odd and even digits alternate along the line.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  ∀step∈links(line, edges, loop): D(step[0]) mod 2 ≠ D(step[1]) mod 2
drawing:
  - {line: [line, edges], colour: "#f0706a", closed: loop}
sketches: {parity line: "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: parity r1c1-r1c2-r1c3
  satisfies: 8 3 6
  breaks: 8 3 7
