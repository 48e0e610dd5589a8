version: 1
kind: regex
meaning: The digits of each line, read in order, match the whole of a regular expression.
parameters:
  lines: list<list<cell>>
  pattern:
    type: string
    description: Symbols (`A` is 10), `.`, `[…]`, `[^…]`, `(…)`, `|`, `*`, `+`, `?` and `{n,m}`.
maths: |
  let machine = regex(pattern); ∀line∈lines: accepts(machine, ⟨D(c) : c∈line⟩)
drawing:
  - {line: lines, colour: "#c5a3d9", size: 0.1}
  - {note: pattern}
sketches: ['lines {groups} pattern "1.*"']
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: regex lines [r1c1..r1c4] pattern "1[23]+4"
  satisfies: 1 3 2 4
  breaks: 1 3 4 4
