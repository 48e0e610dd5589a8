version: 1
kind: doll-sum
meaning: For each of the sums, two of the cells add up to it, and so do the cells between those two.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  sums: list<number>
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  ∀total∈sums: ∃j∈[1,|cells|): ∃i∈[0,j):
    D(cells[i]) + D(cells[j]) = total ∧ sum_D(betweenPositions(cells, i, j)) = total
drawing:
  - {outside: cells, text: sums, colour: "#ad1457"}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5]}
  rule: doll-sum r1c1-r1c2-r1c3-r1c4-r1c5 sums [6]
  satisfies: 3 1 4 2 5
  breaks: 1 3 4 2 5
