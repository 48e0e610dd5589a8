version: 1
kind: whispers
aliases: [whisper]
meaning: Neighbours on the line have values at least `gap` apart.
parameters:
  line: {type: path<cell>, default: []}
  gap: number
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
needs:
  - {test: "isLine(line, edges, loop)", asks: "its cells, or connected `edges` that cover them and no `loop`"}
maths: |
  let areApart = λa:number, b:number: |a − b| ≥ gap;
  ∀step∈links(line, edges, loop): areApart(V(step[0]), V(step[1]))
drawing:
  - {line: [line, edges], colour: "#5fd96a", closed: loop, if: gap = 5}
  - {line: [line, edges], colour: "#ffa63d", closed: loop, if: gap = 4}
  - {line: [line, edges], colour: "#a5d6a7", closed: loop, text: ['"≥"', gap], if: 'gap ∉ {4, 5}'}
  - {note: ['"gap "', gap]}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: whispers r1c1-r1c2-r1c3 gap 3
  satisfies: 5 2 8
  breaks: 5 2 4
