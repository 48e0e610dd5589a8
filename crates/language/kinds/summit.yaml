version: 1
kind: summit
meaning: >
  Neighbours on the line differ. The digits turn from rising to falling, or back, at every 1 and 9 and
  nowhere else.
parameters:
  line: {type: path<cell>, default: []}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  (∀step∈links(line, edges, loop): D(step[0]) ≠ D(step[1]))
  ∧ ∀w∈triples(line, edges, loop): D(w[1]) ∈ {1, 9} ↔ (D(w[0]) < D(w[1])) = (D(w[2]) < D(w[1]))
drawing:
  - {line: [line, edges], colour: "#c79a6b", closed: loop}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: summit r1c1-r1c2-r1c3-r1c4
  satisfies: 6 1 4 7
  breaks: 6 2 4 7
