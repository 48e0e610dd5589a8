version: 1
kind: palindrome
meaning: The values on the line read the same from either end.
parameters:
  line: path<cell>
maths: |
  ∀i∈[0,⌊|line| / 2⌋): V(line[i]) = V(line[mirror(line, i)])
drawing:
  - {line: line, colour: "#cfcfcf"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: palindrome r1c1-r1c2-r1c3-r1c4
  satisfies: 7 2 2 7
  breaks: 7 2 7 2
