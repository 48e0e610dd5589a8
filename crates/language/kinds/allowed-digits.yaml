version: 1
kind: allowed-digits
meaning: Each of the cells holds one of the listed digits.
parameters:
  line: list<cell>
  digits: list<digit>
maths: |
  ∀c∈line: D(c) ∈ digits
drawing:
  - {each: line, label: item, text: digits}
sketches: {"allowed digits, or pencil marks": "{cells} digits [?]"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: allowed-digits r1c1-r1c2-r1c3 digits [1, 4, 9]
  satisfies: 9 1 9
  breaks: 9 1 8
