version: 1
kind: look-and-say
meaning: Each listed digit appears in the cells exactly `count` times. Other digits are free.
parameters:
  cells: set<cell>
  counts: "list<record{digit: digit, count: position}>"
maths: |
  ∀said∈counts: said.count = (count c∈cells: D(c) = said.digit)
drawing:
  - {cage: cells, colour: "#ad1457", text: counts}
sketches: ['{cells} counts [{"digit": 1, "count": ?}]']
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: |
    look-and-say r1c1-r1c2-r1c3-r1c4 counts [{"digit":3,"count":2},{"digit":1,"count":0}]
  satisfies: 3 2 3 4
  breaks: 3 1 3 4
