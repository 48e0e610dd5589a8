version: 1
kind: weighted-sum
meaning: The digits add up to the total, each multiplied by its weight. They may repeat.
parameters:
  cells: list<cell>
  total: number
  weights: {type: optional<list<number>>, description: "One for each cell. Without them, every weight is 1."}
needs:
  - {test: 'present(weights) → |unwrap(weights)| = |cells|', asks: "one weight for each cell"}
maths: |
  total = (sum i∈[0,|cells|): (if present(weights) then unwrap(weights)[i] else 1) × D(cells[i]))
drawing:
  - {cage: cells, colour: "#4527a0", text: total}
  - each: "[0,|cells|)"
    if: present(weights) ∧ unwrap(weights)[item] ≠ 1
    label: cells[item]
    text: ['"×"', "unwrap(weights)[item]"]
    colour: "#4527a0"
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: weighted-sum r1c1..r1c3 total 5 weights [2, 1, -1]
  satisfies: 2 4 3
  breaks: 2 4 1
