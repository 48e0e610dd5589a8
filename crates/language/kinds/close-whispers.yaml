version: 1
kind: close-whispers
meaning: Neighbours on the line have digits at most `gap` apart.
parameters:
  line: {type: path<cell>, default: []}
  gap: number
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
  channel: {type: Channel, default: D, description: Whether digits or values are compared.}
needs:
  - {test: "isLine(line, edges, false)", asks: "its cells, or connected `edges` that cover them"}
maths: |
  ∀step∈links(line, edges, false): |read(channel, step[0]) − read(channel, step[1])| ≤ gap
drawing:
  - {line: [line, edges], colour: "#a1c4e8", text: ['"≤"', gap]}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: close-whispers r1c1-r1c2-r1c3 gap 1
  satisfies: 6 7 7
  breaks: 6 7 9
