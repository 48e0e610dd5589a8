version: 1
kind: renban
meaning: The values on the line differ and, put in order, go up in steps of 1.
parameters:
  line: {type: path<cell>, default: []}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
  channel: {type: Channel, default: V, description: Whether digits or values are compared.}
  repeats: {type: boolean, default: false, description: Lets values repeat.}
  selection: {type: optional<PrefixSelection>, description: Ends the line at the first cell of some sort.}
needs:
  - {test: "isLine(line, edges, false)", asks: "its cells, or connected `edges` that cover them"}
  - test: |
      isSelection(selection, edges)
    asks: "a `selection` with its `target` or `crusts`, and no `edges` beside it"
maths: |
  onSelection(lineCells(line, edges), selection, channel, λpart:list<cell>:
    if repeats then isGapless(channel, part) else isRun(channel, part))
drawing:
  - {line: [line, edges], colour: "#e08cf0"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: renban r1c1-r1c2-r1c3-r1c4
  satisfies: 6 4 7 5
  breaks: 6 4 8 5
