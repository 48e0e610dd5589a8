version: 1
kind: whispers-4
aliases: [dutch-whispers]
meaning: Neighbours on the line have values at least 4 apart.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  ∀step∈links(line, edges, loop): |V(step[0]) − V(step[1])| ≥ 4
drawing:
  - {line: [line, edges], colour: "#ffa63d", closed: loop}
sketches: {Dutch whispers: "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: whispers-4 r1c1-r1c2-r1c3
  satisfies: 9 5 1
  breaks: 9 5 2
