version: 1
kind: lockout
meaning: >
  The digits at the ends are at least `gap` apart. Every digit on the line is above both or below
  both.
parameters:
  line: {type: path<cell>, description: The cells between the ends.}
  ends: list<cell>
  gap: number
needs:
  - {test: "|ends| = 2", asks: "exactly two `ends`"}
maths: |
  |D(ends[0]) − D(ends[1])| ≥ gap
  ∧ ∀c∈line: (∀end∈ends: D(c) < D(end)) ∨ (∀end∈ends: D(c) > D(end))
drawing:
  - {line: "⟨ends[0]⟩ + line + ⟨ends[1]⟩", colour: "#6f9be8", size: 0.08}
  - {diamond: ends, colour: "#6f9be8"}
  - {note: ['"gap "', gap]}
sketches: {lockout line: "{inner} ends {first},{last} gap 4"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: lockout r1c2-r1c3 ends [r1c1, r1c4] gap 4
  satisfies: 7 9 2 3
  breaks: 7 9 3 3
