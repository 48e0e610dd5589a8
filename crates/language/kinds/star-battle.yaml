version: 1
kind: star-battle
meaning: >
  Each house holds exactly so many stars, and no two stars touch, even at a corner. The stars are the
  shaded cells, or those that hold one of the `digits` if any are listed.
parameters:
  stars: position
  digits: {type: set<digit>, default: [], description: "The digits that are stars, in place of the shading."}
  groups: {type: set<set<cell>>, default: Houses, description: Groups that each hold that many stars.}
needs:
  - {test: "stars ≥ 0", asks: "0 `stars` or more"}
  - {test: "∀group∈groups: group ⊆ C", asks: "groups with no spare cell"}
maths: |
  let isStar = λc:cell: if digits = ∅ then shaded(c) else D(c) ∈ digits;
  (∀group∈groups: (count c∈group: isStar(c)) = stars)
  ∧ ∀pair∈movePairs("king"): ¬(isStar(pair[0]) ∧ isStar(pair[1]))
drawing:
  - {note: [stars, '" each"']}
  - {note: ['"digits "', digits], if: "digits ≠ ∅"}
sketches: ["stars 1", "stars 2"]
example:
  board: {rows: 2, cols: 3, symbols: [1]}
  rule: star-battle stars 1 groups [r1c1..r1c3, r2c1..r2c3]
  satisfies: |
    1 1 1
    1 1 1
    shading
    #..
    ..#
  breaks: |
    1 1 1
    1 1 1
    shading
    #..
    .#.
