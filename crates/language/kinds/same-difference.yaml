version: 1
kind: same-difference
aliases: [same-difference-line]
meaning: >
  Every two neighbours on the line have values the same distance apart. The line may rise and fall, and
  the distance may be 0.
parameters:
  line: path<cell>
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
  channel: {type: Channel, default: V, description: Whether digits or values are compared.}
maths: |
  allEqual(⟨|read(channel, step[0]) − read(channel, step[1])| : step∈steps(line, loop)⟩)
drawing:
  - {line: line, colour: "#4dd0c8", closed: loop}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: same-difference r1c1-r1c2-r1c3-r1c4
  satisfies: 2 5 8 5
  breaks: 2 5 8 6
