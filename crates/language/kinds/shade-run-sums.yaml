version: 1
kind: shade-run-sums
meaning: The line is cut wherever its shade changes, and the digits in each piece add up to the total.
parameters:
  cells: path<cell>
  total: {type: number, description: "It may also be written `sum`."}
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
needs:
  - {test: '|cells| > 0', asks: "at least one cell"}
maths: |
  let n = |cells|;
  let cutBefore = λi:position: ¬loop ∧ i ∈ {0, n} ∨ shaded(cells[(i − 1) mod n]) ≠ shaded(cells[i mod n]);
  (loop ∧ uniform(setOf(cells)) → sum_D(cells) = total)
  ∧ ∀from∈[0,n): ∀to∈[from + 1,if loop then from + n − 1 else n]:
    (∀i∈[from,to]: cutBefore(i) ↔ i ∈ {from, to}) → sum_D(window(cells, to − from, from, loop)) = total
drawing:
  - {line: cells, colour: "#d6c3a5", closed: loop, text: total}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5]}
  rule: shade-run-sums r1c1-r1c2-r1c3-r1c4 total 5
  satisfies: |
    5 1 3 1
    shading
    .###
  breaks: |
    5 1 3 1
    shading
    ..##
