version: 1
kind: whispers-5
aliases: [german-whispers]
meaning: Neighbours on the line have values at least 5 apart.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  ∀step∈links(line, edges, loop): |V(step[0]) − V(step[1])| ≥ 5
drawing:
  - {line: [line, edges], colour: "#5fd96a", closed: loop}
sketches: {German whispers: "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: whispers-5 r1c1-r1c2-r1c3
  satisfies: 8 3 9
  breaks: 8 3 7
