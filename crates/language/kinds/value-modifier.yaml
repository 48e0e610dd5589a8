version: 1
kind: value-modifier
meaning: >
  Some hidden cells are modified: each counts as its digit times `factor`, plus `offset`. Every other
  cell counts as its digit. A cell in none of the groups may be modified too.
parameters:
  factor: {type: number, default: 1}
  offset: {type: number, default: 0}
  exactly: {type: list<set<cell>>, default: [], description: Groups that each hold `count` modified cells.}
  count: {type: position, default: 1}
  atMostOne: {type: list<set<cell>>, default: [], description: Groups that each hold one modified cell or none.}
  distinct: {type: boolean, default: false, description: No two modified cells hold the same digit.}
ignores: [name]
values: |
  𝔄 ∪ {factor × d + offset : d∈𝔄}
maths: |
  ∃modified ⊆ C:
    (∀c∈C: V(c) = (if c∈modified then factor × face(c) + offset else face(c)))
    ∧ (∀group∈exactly: |group ∩ modified| = count)
    ∧ (∀group∈atMostOne: |group ∩ modified| ≤ 1)
    ∧ (distinct → noRepeats(modified))
drawing:
  - {note: ['"×"', factor]}
  - {note: ['"plus "', offset], if: offset ≠ 0}
sketches: {doublers: "factor 2 exactly (Houses) distinct", negators: "factor -1 exactly (Houses) distinct"}
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4]}
  rule: |
    value-modifier factor 0.5 exactly [r1c1-r1c2]
    cage r1c1-r1c2 total 3.5
  satisfies: 3 2
  breaks: 4 2
