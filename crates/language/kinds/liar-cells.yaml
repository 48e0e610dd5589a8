version: 1
kind: liar-cells
meaning: >
  Some hidden cells lie: each counts as one of the listed values, and not as its own digit. Every other
  cell counts as its digit. A cell in none of the groups may lie too.
parameters:
  groups:
    type: optional<list<set<cell>>>
    description: Groups that each hold `count` liars. On a Sudoku board, its 27 houses if left out.
  count: {type: position, default: 1}
  values:
    type: optional<list<number>>
    description: What a liar may count as. On a Sudoku board, 1 to 9 if left out.
  distinctDigits: {type: boolean, default: true, description: No two liars hold the same digit.}
  distinctValues: {type: boolean, default: true, description: No two liars count as the same value.}
needs:
  - test: 'present(groups) ∧ present(values) ∨ rows = 9 ∧ cols = 9 ∧ |C| = 81 ∧ setOf(𝔄) = [1,9]'
    asks: "`groups` and `values`, unless the board is 9x9 with the digits 1 to 9"
values: |
  if present(values) then 𝔄 ∪ unwrap(values) else setOf(𝔄)
maths: |
  let liars = {c∈C: V(c) ≠ face(c)};
  (∀c∈liars: V(c) ∈ (if present(values) then unwrap(values) else 𝔄))
  ∧ (∀group∈(if present(groups) then setOf(unwrap(groups)) else standardHouses()): |group ∩ liars| = count)
  ∧ (distinctDigits → noRepeats(liars))
  ∧ (distinctValues → distinct_V(liars))
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4]}
  rule: |
    liar-cells groups [r1c1-r1c2] values [6]
    cage r1c1-r1c2 total 9
  satisfies: 3 1
  breaks: 2 1
