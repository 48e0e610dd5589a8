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
  let n = |cells|;
  let heights = ⟨read(channel, c) : c∈cells⟩;
  if shortcut(1 ≤ visible ≤ n ≤ |𝔄| ∧ ¬present(ground) ∧ allDifferent(heights) ∧ setOf(heights) ⊆ setOf(𝔄)) then
    accepts(skyline(visible, n = |𝔄|), heights)
  else visible = (count i∈[0,n):
    (present(ground) → unwrap(ground) < heights[i]) ∧ ∀before∈[0,i): heights[before] < heights[i])
drawing:
  - {outside: cells, text: visible, colour: "#2e7d32"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: skyscraper r1c1-r1c2-r1c3-r1c4 visible 3
  satisfies: 2 3 1 4
  breaks: 3 2 1 4
