version: 1
kind: draw
meaning: Draws a shape, and says nothing.
parameters:
  cells: {type: collection<cell>, default: []}
  groups: {type: collection<collection<cell>>, default: [], description: "Several groups of cells, each with a shape of its own."}
  text: {type: string, default: ""}
  colour: {type: "optional<enum{red, orange, yellow, green, teal, blue, purple, pink, grey, black}>", keyword: true}
  shape: "enum{line, arrow, cage, area, circle, square, diamond, dot, wall, chevron, label}"
maths: "true"
drawing:
  - {line: [cells, groups], text: text, if: 'shape = "line"'}
  - {arrow: [cells, groups], if: 'shape = "arrow"'}
  - {cage: [cells, groups], text: text, if: 'shape = "cage"'}
  - {area: [cells, groups], if: 'shape = "area"'}
  - {circle: [cells, groups], if: 'shape = "circle"'}
  - {square: [cells, groups], if: 'shape = "square"'}
  - {diamond: [cells, groups], if: 'shape = "diamond"'}
  - {dot: [cells, groups], text: text, if: 'shape = "dot"'}
  - {wall: [cells, groups], if: 'shape = "wall"'}
  - {chevron: [cells, groups], if: 'shape = "chevron"'}
  - {label: [cells, groups], text: text, if: 'shape ∉ {"line", "cage", "dot"} ∧ text ≠ ""'}
