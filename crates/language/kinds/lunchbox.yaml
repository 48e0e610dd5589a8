version: 1
kind: lunchbox
meaning: >
  The digits differ, and those that lie between the smallest and the largest of them add up to the sum.
parameters:
  cells: path<cell>
  sum: number
needs:
  - {test: '|cells| ≥ 2', asks: "two cells or more"}
maths: |
  noRepeats(cells) ∧
  if (∀c∈cells: D(c) = face(c)) then isSandwich(⟨face(c) : c∈cells⟩, sum)
  else
    # Values may tie, and then there need be no lowest or highest.
    let n = |cells|;
    let lowest = ⟨(∀k∈[0,n): k = i ∨ D(cells[i]) < D(cells[k])) : i∈[0,n)⟩;
    let highest = ⟨(∀k∈[0,n): k = i ∨ D(cells[k]) < D(cells[i])) : i∈[0,n)⟩;
    ∀j∈[0,n): ∀i∈[0,j): lowest[i] ∧ highest[j] ∨ highest[i] ∧ lowest[j]
      → sum_D(betweenPositions(cells, i, j)) = sum
drawing:
  - {cage: cells, colour: "#b26a00", text: sum}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6]}
  rule: lunchbox r1c1..r1c4 sum 4
  satisfies: 6 4 2 3
  breaks: 6 4 3 2
