version: 1
kind: scoped-move
meaning: >
  Where either of two cells a move apart holds a listed digit, their digits are not the `same`, or not
  `consecutive`, as stated. A `bishop` goes any distance, and a `diagonal` move one step.
parameters:
  move: Move
  relation: "enum{same, consecutive}"
  digits: list<digit>
  scope: {type: set<cell>, default: C, description: Covers only pairs of these cells.}
  channel: {type: Channel, default: D, description: Whether digits or values are compared.}
needs:
  - {test: "scope ⊆ C", asks: "a `scope` with no spare cell"}
maths: |
  let banned = if relation = "same" then 0 else 1;
  ∀pair∈movePairs(move): setOf(pair) ⊆ scope →
    (∀c∈pair: D(c) ∉ digits) ∨ |read(channel, pair[0]) − read(channel, pair[1])| ≠ banned
drawing:
  - {note: [move, '" "', relation, '" "', digits]}
sketches:
  "knight's move, for some digits": 'move "knight" relation "same" digits [1]'
  "king's move, for some digits": 'move "king" relation "same" digits [1]'
  "anti-queen, for some digits": 'move "bishop" relation "same" digits [1]'
  no consecutive digits a move apart: 'move "knight" relation "consecutive" digits [1]'
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: scoped-move move "king" relation "consecutive" digits [5]
  satisfies: 5 7 8
  breaks: 5 6 8
