version: 1
kind: double-arrow
meaning: The digits on the line have the same sum as the digits at its two ends.
parameters:
  line: {type: path<cell>, description: The cells between the ends.}
  ends: list<cell>
  channel: {type: Channel, default: D, description: Whether digits or values are added.}
  repeats: {type: boolean, default: true, description: Lets numbers repeat on the line and its ends.}
needs:
  - {test: "|ends| = 2", asks: "exactly two `ends`"}
maths: |
  (repeats ∨ differOn(channel, ends + line)) ∧ sumOn(channel, line) = sumOn(channel, ends)
drawing:
  - {line: "⟨ends[0]⟩ + line + ⟨ends[1]⟩", colour: "#c08ad6", size: 0.08}
  - {circle: ends, colour: "#c08ad6"}
sketches: ["{inner} ends {first},{last}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: double-arrow r1c2-r1c3 ends [r1c1, r1c4]
  satisfies: 4 9 2 7
  breaks: 4 9 3 7
