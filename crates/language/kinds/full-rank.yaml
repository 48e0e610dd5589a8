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
  let n = |cells|;
  let lead = ⟨d : d∈setOf(𝔄)⟩[⌊(rank − 1) / 4⌋];
  let word = λL:list<cell>: ⟨D(c) : c∈L⟩;
  let own = word(cells);
  let readings = ⟨L : L∈Readings, |L| = n⟩;
  let isRanked = λrivals:list<list<digit>>:
    let agrees = λother:list<digit>, length:position: other[0] = lead ∧ ∀i∈[1,length): other[i] = own[i];
    (count other∈rivals: ∃i∈[1,n): agrees(other, i) ∧ other[i] < own[i]) = (rank − 1) mod 4
    ∧ (ties ∨ ∀other∈rivals: ¬agrees(other, n));
  # Where the readings from each side start with every symbol once, each other side has just one rival.
  let heading = λL:list<cell>: cellIndex(L[n − 1]) − cellIndex(L[0]);
  let sides = ⟨⟨L : L∈readings, heading(L) = way⟩ : way∈{heading(L) : L∈readings}⟩;
  let isLatin = λside:list<list<cell>>: let starts = ⟨D(L[0]) : L∈side⟩;
    |side| = |𝔄| ∧ allDifferent(starts) ∧ setOf(starts) ⊆ setOf(𝔄);
  let rivalOn = λside:list<list<cell>>:
    let place = indexOf(⟨D(side[k][0]) : k∈[0,|side| − 1)⟩ + ⟨lead⟩, lead);
    ⟨(if i = 0 then lead else ⟨D(L[i]) : L∈side⟩[place]) : i∈[0,n)⟩;
  own[0] = lead ∧
  if shortcut(cells ∈ readings ∧ ∀side∈sides: isLatin(side)) then isRanked(⟨rivalOn(side) : side∈sides, cells ∉ side⟩)
  else isRanked(⟨word(L) : L∈readings, L ≠ cells⟩)
drawing:
  - {outside: cells, text: ['"#"', rank], colour: "#5d4037"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: full-rank r1c1-r1c2 rank 2
  satisfies: 1 3 2 4
  breaks: 1 2 3 4
