version: 1
kind: copycats
aliases: [copycat]
meaning: >
  Each house has one hidden copycat, which counts as the digit that a half turn of the board puts in its
  place. Every other cell counts as its own digit. No two copycats hold the same digit.
parameters:
  groups:
    type: set<set<cell>>
    default: Houses
    description: Groups that each hold one copycat. A cell in none of them may be one too.
  distinct: {type: boolean, default: true, description: No two copycats hold the same digit.}
needs:
  - test: |
      ∀c∈C: onBoard(rows − 1 − row(c), cols − 1 − col(c))
    asks: "a board that a half turn leaves the same"
  - {test: "∀group∈groups: group ⊆ C", asks: "groups with no spare cell"}
values: |
  setOf(𝔄)
maths: |
  ∃copycats ⊆ C:
    (∀c∈C: V(c) = (if c∈copycats then face(turn(c)) else face(c)))
    ∧ (∀group∈groups: |group ∩ copycats| = 1)
    ∧ (distinct → noRepeats(copycats))
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4]}
  rule: |
    copycats groups [r1c1-r1c2]
    cage r1c1-r1c2 total 6
  satisfies: 3 1
  breaks: 4 2
