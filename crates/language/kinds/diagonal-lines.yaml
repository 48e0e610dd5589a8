version: 1
kind: diagonal-lines
meaning: >
  Along every diagonal of three cells or more, the digits either keep to one class or go round all the
  classes in turn. The classes are `parity`, `mod3` or `entropy` (thirds of the symbols, which must
  divide evenly).
parameters:
  classes: ClassSystem
  minLength: {type: number, default: 3, description: Shorter diagonals are exempt.}
maths: |
  let ids = classIds(classes);
  let class = λc:cell: digitClass(classes, D(c));
  hasClasses(classes) ∧ ∀line∈boardDiagonals(): |line| ≥ 3 ∧ |line| ≥ minLength →
    (∀step∈steps(line, false): class(step[0]) = class(step[1]))
    ∨ (∀w∈windows(line, |ids|, false): allDifferent(⟨class(c) : c∈w⟩))
drawing:
  - {note: classes}
example:
  board: {rows: 3, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: diagonal-lines classes "parity"
  satisfies: 1 2 4 3 6 5 8 7 9
  breaks: 1 2 4 3 6 5 7 8 9
