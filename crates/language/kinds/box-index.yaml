version: 1
kind: box-index
aliases: [box-indexer]
meaning: >
  The digit X in a marked cell at position P of its region says that the region holds P at position X.
  Positions count from 1 in reading order, and X must be one of them.
parameters:
  cells: set<cell>
needs:
  - {test: "∀c∈cells: ∃region∈Regions: c ∈ region", asks: "cells that lie in regions"}
maths: |
  ∀region∈Regions:
    let box = ⟨c : c∈region⟩;
    ∀p∈[0,|box|): box[p] ∈ cells →
      D(box[p]) ∈ [1,|box|] ∧ ∀x∈[0,|box|): D(box[p]) = x + 1 → D(box[x]) = p + 1
drawing:
  - {area: cells, colour: "#81c784"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4], regions: [[r1c1, r1c2, r2c1, r2c2]]}
  rule: box-index r1c2
  satisfies: 1 3 2 4
  breaks: 1 3 4 2
