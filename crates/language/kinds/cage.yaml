version: 1
kind: cage
aliases: [killer, killer-cage]
meaning: The digits in the cage differ, and its values add up to the total if there is one.
parameters:
  cells: set<cell>
  total: {type: optional<number>, description: "It may also be written `sum`."}
  repeats: {type: boolean, default: false, description: Lets digits repeat.}
  channel: {type: Channel, default: V, description: Whether digits or values are added.}
ignores: [connected]
maths: |
  (repeats ∨ noRepeats(cells)) ∧ (present(total) → sumOn(channel, cells) = unwrap(total))
drawing:
  - {cage: cells, text: total, if: ¬repeats}
  - {cage: cells, text: total, colour: "#8a6d3b", if: repeats}
  - {note: '"digits may repeat"', if: repeats}
sketches: {killer cage: "{cells} total ?", cage with no total: "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: cage r1c1-r1c2-r1c3 total 8
  satisfies: 1 3 4
  breaks: 2 2 4
