version: 1
kind: bremban
meaning: The digits on the line leave no gap between the least and the greatest. They may repeat.
parameters:
  line: {type: path<cell>, default: []}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
  selection: {type: optional<PrefixSelection>, description: Ends the line at the first cell of some sort.}
needs:
  - {test: "isLine(line, edges, false)", asks: "its cells, or connected `edges` that cover them"}
  - test: |
      isSelection(selection, edges)
    asks: "a `selection` with its `target` or `crusts`, and no `edges` beside it"
maths: |
  onSelection(lineCells(line, edges), selection, "D", λpart:list<cell>: isGapless("D", part))
drawing:
  - {line: [line, edges], colour: "#b79cf2"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: bremban r1c1-r1c2-r1c3-r1c4
  satisfies: 7 5 6 7
  breaks: 7 5 5 7
