version: 1
kind: average-arrow
meaning: The value in the bulb is exactly the mean of the values on the shaft.
parameters:
  line: {type: path<cell>, description: "The shaft, without the bulb."}
  bulb: cell
  channel: {type: Channel, default: V, description: Whether digits or values are read.}
needs:
  - {test: "|line| > 0", asks: "a cell on its shaft"}
maths: |
  sumOn(channel, line) = |line| × read(channel, bulb)
drawing:
  - {arrow: "⟨bulb⟩ + line", colour: "#26a69a"}
  - {circle: bulb, colour: "#26a69a"}
sketches: ["{rest} bulb {first}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: average-arrow r1c2-r1c3-r1c4 bulb r1c1
  satisfies: 4 2 9 1
  breaks: 4 2 9 3
