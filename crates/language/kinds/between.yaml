version: 1
kind: between
aliases: [between-line]
meaning: Every digit on the line is above the digit at one end and below the digit at the other.
parameters:
  line: {type: path<cell>, description: The cells between the ends.}
  ends: list<cell>
needs:
  - {test: "|ends| = 2", asks: "exactly two `ends`"}
maths: |
  let climbs = λlow:cell, top:cell: ∀c∈line: D(low) < D(c) ∧ D(c) < D(top);
  climbs(ends[0], ends[1]) ∨ climbs(ends[1], ends[0])
drawing:
  - {line: "⟨ends[0]⟩ + line + ⟨ends[1]⟩", colour: "#a8a8a8", size: 0.08}
  - {circle: ends}
sketches: {between line: "{inner} ends {first},{last}"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: between r1c2-r1c3 ends [r1c1, r1c4]
  satisfies: 8 4 7 3
  breaks: 8 4 8 3
