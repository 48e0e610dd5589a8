version: 1
kind: product-arrow
meaning: >
  The digits on the shaft multiply to the number in the bulb. A bulb of several cells is read as one
  decimal number.
parameters:
  line: {type: path<cell>, description: "The shaft, without the bulb."}
  bulb: list<cell>
needs:
  - {test: "|line| > 0 ∧ |bulb| > 0", asks: "a cell on its shaft, and one in its `bulb`"}
maths: |
  product_D(line) = decimal(bulb)
drawing:
  - arrow: |
      let touching = λm:Move: ⟨c : c∈bulb, |line| > 0 ∧ c∈moves(m, line[0])⟩;
      first(touching("orthogonal") + touching("king") + bulb, 1) + line
    colour: "#ab47bc"
  - {pill: bulb, colour: "#ab47bc"}
sketches: ["{rest} bulb {first}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: product-arrow r1c3-r1c4 bulb r1c1-r1c2
  satisfies: 2 8 4 7
  breaks: 2 8 4 6
