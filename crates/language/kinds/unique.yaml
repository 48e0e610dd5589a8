version: 1
kind: unique
aliases: [regions, extra-regions, irregular-regions, disjoint-sets]
meaning: No digit repeats among the cells. Not every symbol has to appear.
parameters:
  cells: set<cell>
maths: |
  noRepeats(cells)
drawing:
  - {area: cells, if: "∀house∈Houses: ¬(house ⊆ cells)"}
  - {note: '"a house and more"', if: "∃house∈Houses: house ⊆ cells ∧ house ≠ cells"}
  - {note: '"rows, columns or regions"', if: cells∈Houses}
sketches: {"extra region, jigsaw piece or windoku box": "{cells}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: unique r1c1-r1c2-r1c3
  satisfies: 4 1 2
  breaks: 4 1 4
