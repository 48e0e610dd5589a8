version: 1
kind: cage-pair
meaning: >
  The totals of the digits in two cages stand in a relation, which is any that `pair` takes. Digits may
  repeat.
parameters:
  cages: list<set<cell>>
  relation: {type: PairRelation, keyword: true}
needs:
  - {test: '|cages| = 2', asks: "exactly two cages"}
  - test: 'isComplete(relation)'
    asks: "a number after `difference`, `at-least`, `ratio` or `sum`, and after no other relation"
maths: |
  let totals = ⟨sum_D(cage) : cage∈cages⟩; pairRelation(relation, totals[0], totals[1])
drawing:
  - {cage: cages, colour: "#00838f", text: relation, if: 'relation.op ≠ "less"'}
  - {cage: "cages[0]", colour: "#00838f", text: '"less"', if: 'relation.op = "less"'}
  - {cage: "cages[1]", colour: "#00838f", text: '"more"', if: 'relation.op = "less"'}
sketches: ["cages {groups} difference ?", "cages {groups} ratio 2", "cages {groups} less"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: cage-pair cages [r1c1-r1c2,r1c3-r1c4] ratio 2
  satisfies: 1 2 4 2
  breaks: 1 2 4 3
