version: 1
kind: vault
meaning: >
  No digit inside the vault appears in its neighbours. The digits inside may repeat, and add up to the
  sum if there is one.
parameters:
  cells: set<cell>
  neighbours: set<cell>
  sum: optional<number>
needs:
  - {test: 'cells ∩ neighbours = ∅', asks: "neighbours that lie outside the vault"}
maths: |
  faceDigits(cells) ∩ faceDigits(neighbours) = ∅ ∧ (present(sum) → sum_D(cells) = unwrap(sum))
drawing:
  - {cage: cells, colour: "#37474f", text: sum}
sketches: ["{group1} neighbours {group2}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: vault r1c2-r1c3 neighbours [r1c1,r1c4]
  satisfies: 1 3 3 2
  breaks: 1 3 2 3
