version: 1
kind: arrow
aliases: [pill-arrow]
meaning: >
  The values on the shaft add up to the value in the bulb. A bulb of several cells is read as one
  decimal number, and then digits are added, not values.
parameters:
  line: {type: path<cell>, description: "The shaft, without the bulb."}
  bulb: list<cell>
  partial: {type: boolean, default: false, description: The digits of the shaft add up to the bulb or less.}
needs:
  - {test: "|bulb| > 0", asks: "a cell in its `bulb`"}
maths: |
  if partial then sum_D(line) ≤ decimal(bulb)
  else if |bulb| = 1 then valueSum(line) = V(bulb[0])
  else sum_D(line) = decimal(bulb)
drawing:
  - arrow: |
      let touching = λm:Move: ⟨c : c∈bulb, |line| > 0 ∧ c∈moves(m, line[0])⟩;
      first(touching("orthogonal") + touching("king") + bulb, 1) + line
  - {pill: bulb}
  - {note: '"or less"', if: partial}
sketches: ["{rest} bulb {first}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: arrow r1c2-r1c3-r1c4 bulb r1c1
  satisfies: 9 2 5 2
  breaks: 9 2 5 1
