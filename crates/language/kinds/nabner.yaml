version: 1
kind: nabner
meaning: No two digits anywhere on the line are 1 apart.
parameters:
  line: {type: path<cell>, default: []}
  distinct: {type: boolean, default: false, description: Forbids equal digits too.}
  edges: {type: optional<list<list<cell>>>, description: The steps of a line that branches.}
  channel: {type: Channel, default: D, description: Whether digits or values are compared.}
  separated: {type: boolean, default: false, description: Forbids every difference of 1 or less.}
  selection: {type: optional<PrefixSelection>, description: Ends the line at the first cell of some sort.}
needs:
  - {test: "isLine(line, edges, false)", asks: "its cells, or connected `edges` that cover them"}
  - test: |
      isSelection(selection, edges)
    asks: "a `selection` with its `target` or `crusts`, and no `edges` beside it"
maths: |
  onSelection(lineCells(line, edges), selection, channel, λpart:list<cell>:
    let seen = numbersOn(channel, part);
    (distinct ∨ separated → differOn(channel, part))
    ∧ (∀x∈seen: x + 1 ∉ seen)
    ∧ (separated → ∀x, y∈seen: ¬(x < y < x + 1)))
drawing:
  - {line: [line, edges], colour: "#f2cf3f"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: nabner r1c1-r1c2-r1c3
  satisfies: 4 9 6
  breaks: 4 9 5
