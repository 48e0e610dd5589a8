version: 1
kind: zipper
meaning: >
  Any two digits equally far from the middle of the line have the same sum. Where there is a middle
  cell, its digit is that sum.
parameters:
  line: path<cell>
maths: |
  let half = ⌊|line| / 2⌋;
  let pairSum = λi:position: D(line[i]) + D(line[mirror(line, i)]);
  if odd(|line|) then (∀i∈[0,half): pairSum(i) = D(line[half])) else (∀i∈[1,half): pairSum(i) = pairSum(0))
drawing:
  - {line: line, colour: "#c9aef0"}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: zipper r1c1-r1c2-r1c3-r1c4-r1c5
  satisfies: 1 5 8 3 7
  breaks: 1 5 9 3 7
