version: 1
kind: equality-cage
meaning: >
  The digits in the cage differ. Half are odd and half even; half are low and half high. With N symbols,
  low is under (N + 1) / 2 and high is over it, so Sudoku's 5 cannot appear.
parameters:
  cells: set<cell>
maths: |
  let middle = (|𝔄| + 1) / 2;
  let isBalanced = λnumbers:list<number>: (∀x∈numbers: x ≠ middle ∧ whole(x))
    ∧ 2 × (count x∈numbers: x < middle) = |cells| ∧ 2 × (count x∈numbers: odd(x)) = |cells|;
  noRepeats(cells)
  ∧ if shortcut(∀c∈cells: D(c) = face(c)) then isBalanced(⟨d : d∈faceDigits(cells)⟩)
    else isBalanced(⟨D(c) : c∈cells⟩)
drawing:
  - {cage: cells, colour: "#1f7a8c", text: '"="'}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: equality-cage r1c1-r1c2-r1c3-r1c4
  satisfies: 2 4 7 9
  breaks: 2 4 7 8
