version: 1
kind: cage-shapes
meaning: >
  Each clue lies in a hidden cage of `size` orthogonally connected cells, and is its first cell in
  reading order. The digits in a cage differ and add up to its sum. Cages do not overlap.
parameters:
  size: position
  hidden:
    type: "list<record{clue: cell, sum: number, known: set<cell>}>"
    description: For each cage, its first cell, its sum and any cells that are known to be in it.
  free: {type: set<cell>, default: [], description: Cells that are in no cage.}
needs:
  - {test: "∀cage∈hidden: {cage.clue} ∪ cage.known ⊆ C", asks: "cages with no spare cell"}
maths: |
  let reach = λclue:cell:
    {c∈C − free: cellIndex(c) ≥ cellIndex(clue) ∧ row(c) − row(clue) + |col(c) − col(clue)| < size};
  let room = allCells(⟨reach(cage.clue) : cage∈hidden⟩);
  ∃cages:list<set<cell>>:
    |cages| = |hidden|
    ∧ (∀cage∈cages: cage ⊆ room)
    ∧ (∀c∈room: (count cage∈cages: c∈cage) ≤ 1)
    ∧ ∀i∈[0,|hidden|):
      let near = reach(hidden[i].clue);
      let cage = cages[i] ∩ near;
      cages[i] ⊆ near ∧ {hidden[i].clue} ∪ hidden[i].known ⊆ cage ∧ |cage| = size
      ∧ connected(cage) ∧ noRepeats(cage) ∧ sum_D(cage) = hidden[i].sum
drawing:
  - {each: hidden, cage: item.clue, text: item.sum, colour: "#8a8a8a"}
  - {note: ['"size "', size]}
sketches: ['size 3 hidden [{"clue": {first}, "sum": ?, "known": []}]']
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: |
    cage-shapes size 2 hidden [{"clue":"r1c1","sum":5,"known":[]}]
  satisfies: |
    1 2
    4 3
  breaks: |
    1 2
    3 4
