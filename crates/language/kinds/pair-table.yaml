version: 1
kind: pair-table
meaning: >
  On each line, the digits of any two successive cells are one of the `allowed` pairs, in that order.
parameters:
  lines: list<list<cell>>
  allowed: list<list<digit>>
  everyPair: {type: boolean, default: false, description: "Covers any two cells of a line, the earlier first."}
needs:
  - {test: '∀pair∈allowed: |pair| = 2', asks: "two digits in every pair"}
maths: |
  let partners = ⟨{pair[1] : pair∈allowed, pair[0] = d} : d∈𝔄⟩;
  let fits = λa:digit, b:digit:
    if shortcut(a ∈ 𝔄) then ∀n∈[0,|𝔄|): a = 𝔄[n] → b ∈ partners[n] else ⟨a, b⟩ ∈ allowed;
  ∀line∈lines: ∀j∈[1,|line|): ∀i∈[(if everyPair then 0 else j − 1),j): fits(D(line[i]), D(line[j]))
drawing:
  - {line: lines, size: 0.1}
sketches: ["lines {groups} allowed [[1, 2], [2, 1]]"]
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: pair-table lines [r1c1..r1c3] allowed [[1, 2], [2, 4], [4, 1]]
  satisfies: 2 4 1
  breaks: 2 1 4
