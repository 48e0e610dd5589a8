version: 1
kind: skyscraper
meaning: >
  Digits are heights, and a cell is visible if it is higher than every cell before it. The clue counts
  the visible cells.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  visible: position
  channel: {type: Channel, default: D, description: Whether digits or values are compared.}
  ground: {type: optional<number>, description: A cell must also be higher than this.}
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  visibleCount(⟨read(channel, c) : c∈cells⟩, ground) = visible
drawing:
  - {outside: cells, text: visible, colour: "#2e7d32"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: skyscraper r1c1-r1c2-r1c3-r1c4 visible 3
  satisfies: 2 3 1 4
  breaks: 3 2 1 4
