version: 1
kind: hidden-modular
meaning: >
  A stretch of the cells is a modular line: any three in a row have different remainders on division by
  3. With `to-max` it runs from the start to the first cell that holds the last symbol. With
  `between-ends` it runs between that cell and the first that holds the first symbol, both included.
  With `first-x` the first digit gives its length. The stretch must exist.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  extent: 'enum{"to-max", "between-ends", "first-x"}'
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  let ends = if extent = "to-max" then {𝔄[|𝔄| − 1]} else {𝔄[0], 𝔄[|𝔄| − 1]};
  let seen = λd:digit, n:position: ∃c∈first(cells, n): D(c) = d;
  let begunBy = λn:position: extent ≠ "between-ends" ∨ ∃d∈ends: seen(d, n);
  let endedBy = λn:position: if extent = "first-x" then n > 0 ∧ D(cells[0]) ∈ [1,n] else ∀d∈ends: seen(d, n);
  endedBy(|cells|)
  ∧ ∀n∈[1,|cells| − 1): begunBy(n) ∧ ¬endedBy(n + 1) →
    ∀j∈[n,n + 1]: ∀i∈[n − 1,j): D(cells[i]) mod 3 ≠ D(cells[j]) mod 3
drawing:
  - {outside: cells, text: '"M"', colour: "#00897b", if: 'extent = "to-max"'}
  - {outside: cells, text: '"B"', colour: "#00897b", if: 'extent = "between-ends"'}
  - {outside: cells, text: '"X"', colour: "#00897b", if: 'extent = "first-x"'}
  - {note: extent}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5]}
  rule: hidden-modular r1c1-r1c2-r1c3-r1c4-r1c5 extent "to-max"
  satisfies: 3 4 5 2 1
  breaks: 2 4 5 3 1
