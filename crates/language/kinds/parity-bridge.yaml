version: 1
kind: parity-bridge
meaning: >
  One end is odd and counts the odd digits between the ends. The other is even and counts the even
  ones.
parameters:
  cells: {type: path<cell>, description: The cells between the ends.}
  ends: list<cell>
needs:
  - test: |
      |ends| = 2 ∧ |setOf(ends) − setOf(cells)| = 2
    asks: "two different `ends` that are not among its cells"
maths: |
  let odds = (count c∈cells: odd(D(c)));
  let evens = (count c∈cells: even(D(c)));
  let counted = λa:cell, b:cell: odd(D(a)) ∧ even(D(b)) ∧ D(a) = odds ∧ D(b) = evens;
  counted(ends[0], ends[1]) ∨ counted(ends[1], ends[0])
drawing:
  - {line: "⟨ends[0]⟩ + cells + ⟨ends[1]⟩", colour: "#d99a5b", size: 0.08}
  - {circle: ends, colour: "#d99a5b"}
sketches: ["{inner} ends {first},{last}"]
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: parity-bridge r1c2-r1c3-r1c4 ends [r1c1, r1c5]
  satisfies: 2 8 7 6 1
  breaks: 2 8 7 5 1
