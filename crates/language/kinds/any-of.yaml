version: 1
kind: any-of
meaning: At least one of the listed clues is true.
parameters:
  clues:
    type: list<clause>
    description: Each has a `rule`, which names a kind, and its `args`.
maths: |
  ∃clue∈clues: holds(clue)
sketches:
  - 'clues [{"rule": "renban", "args": {"line": {cells}}}, {"rule": "whispers-5", "args": {"line": {cells}}}]'
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: |
    any-of clues [{"rule":"cage","args":{"cells":["r1c1","r1c2"],"total":5}},{"rule":"thermo","args":{"line":["r1c2","r1c3"]}}]
  satisfies: 1 4 2
  breaks: 1 3 2
