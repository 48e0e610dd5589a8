version: 1
kind: quad-sum
meaning: One of the four digits is the sum of the other three.
parameters:
  cells: set<cell>
needs:
  - {test: "|cells| = 4", asks: four different cells}
maths: |
  ∃c∈cells: D(c) = sum_D(cells − {c})
drawing:
  - {dot: cells, text: '"+"', fill: "#ffe0b2"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: quad-sum r1c1-r1c2-r2c1-r2c2
  satisfies: |
    1 8
    5 2
  breaks: |
    1 8
    5 3
