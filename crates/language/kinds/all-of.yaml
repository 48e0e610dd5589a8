version: 1
kind: all-of
meaning: All the listed clues are true. It makes them one choice of an `any-of`.
parameters:
  clues:
    type: list<clause>
    description: Each has a `rule`, which names a kind, and its `args`.
maths: |
  ∀clue∈clues: holds(clue)
sketches: ['clues [{"rule": "renban", "args": {"line": {group1}}}, {"rule": "renban", "args": {"line": {group2}}}]']
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: |
    all-of clues [{"rule":"cage","args":{"cells":["r1c1","r1c2"],"total":5}},{"rule":"thermo","args":{"line":["r1c2","r1c3"]}}]
  satisfies: 2 3 4
  breaks: 1 4 2
