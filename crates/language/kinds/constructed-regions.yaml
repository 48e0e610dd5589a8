version: 1
kind: constructed-regions
meaning: >
  The board can be cut into orthogonally connected regions of `size` cells, with no digit repeated in a
  region. Other clues do not see these regions.
parameters:
  size: position
  borders: {type: list<list<cell>>, default: [], description: Pairs of cells in different regions.}
  joins: {type: list<list<cell>>, default: [], description: Pairs of cells in the same region.}
needs:
  - {test: 'size ≥ 1', asks: "a size of at least 1"}
  - {test: '∀ends∈borders + joins: |ends| = 2', asks: "two cells in each border and each join"}
  - {test: 'flatten(borders + joins) ⊆ C', asks: "borders and joins with no spare cell"}
maths: |
  ∃regions:set<set<cell>>:
    partition(regions, C)
    ∧ (∀region∈regions: |region| = size)
    ∧ ∀region∈regions:
      connected(region) ∧ noRepeats(region)
      ∧ (∀ends∈borders: ¬(ends[0]∈region ∧ ends[1]∈region))
      ∧ (∀ends∈joins: ends[0]∈region ↔ ends[1]∈region)
drawing:
  - {wall: borders}
  - {line: joins, colour: "#bbbbbb", size: 0.08}
  - {note: ['"size "', size]}
sketches: ["size (rows)"]
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3]}
  rule: constructed-regions size 3
  satisfies: |
    1 2 2
    3 1 3
  breaks: |
    1 1 2
    1 3 3
