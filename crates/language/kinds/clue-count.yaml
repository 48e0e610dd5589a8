version: 1
kind: clue-count
meaning: Of the listed clues, `exactly`, `at-least` or `at-most` this many are false.
parameters:
  clues:
    type: list<clause>
    description: Each has a `rule`, which names a kind, and its `args`. It need not hold by itself.
  comparison: 'enum{exactly, "at-least", "at-most"}'
  count: position
maths: |
  let broken = count clue∈clues: ¬holds(clue);
  if comparison = "at-least" then broken ≥ count
  else if comparison = "at-most" then broken ≤ count
  else broken = count
sketches:
  - 'clues [{"rule": "renban", "args": {"line": {group1}}}, {"rule": "renban", "args": {"line": {group2}}}] comparison "exactly" count 1'
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: |
    clue-count clues [{"id":"left","rule":"cage","args":{"cells":["r1c1","r1c2"],"total":5}},{"id":"right","rule":"cage","args":{"cells":["r1c2","r1c3"],"total":7}}] comparison "exactly" count 1
  satisfies: 1 4 2
  breaks: 1 4 3
