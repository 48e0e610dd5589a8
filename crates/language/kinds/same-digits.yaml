version: 1
kind: same-digits
meaning: Every group holds the same digits, each as often, in any order.
parameters:
  groups: list<list<cell>>
maths: |
  areAnagrams(⟨⟨D(c) : c∈group⟩ : group∈groups⟩)
drawing:
  - {area: groups}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: same-digits groups [r1c1-r1c2, r1c3-r1c4]
  satisfies: 1 3 3 1
  breaks: 1 3 2 2
