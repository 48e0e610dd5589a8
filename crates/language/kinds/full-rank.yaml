version: 1
kind: full-rank
meaning: >
  Each row and each column is read as a number from both ends, and the clue is the rank of its own
  reading, 1 being the lowest. Four readings of a Latin square start with each digit, so on any board
  the clue says two things: it starts with the ⌈rank / 4⌉th lowest symbol, and (rank − 1) mod 4 of the
  readings that start so are lower.
parameters:
  cells: {type: path<cell>, description: "A row or a column, starting beside the clue."}
  rank: position
  ties: {type: boolean, default: false, description: Lets another reading equal this one.}
needs:
  - {test: '|cells| > 0 ∧ 1 ≤ rank ≤ 4 × |𝔄|', asks: "cells, and a `rank` from 1 to four times the number of symbols"}
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  D(cells[0]) = ⟨d : d∈setOf(𝔄)⟩[⌊(rank − 1) / 4⌋] ∧
  let counts = standing(cells, Readings); let lower = counts[0]; let equal = counts[1];
  lower = (rank − 1) mod 4 ∧ (ties ∨ equal = 0)
drawing:
  - {outside: cells, text: ['"#"', rank], colour: "#5d4037"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: full-rank r1c1-r1c2 rank 2
  satisfies: 1 3 2 4
  breaks: 1 2 3 4
