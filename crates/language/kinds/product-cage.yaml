version: 1
kind: product-cage
meaning: The digits in the cage multiply to the product.
parameters:
  cells: set<cell>
  product: number
  distinct: {type: boolean, default: false, description: Forbids repeated digits.}
maths: |
  (distinct → noRepeats(cells)) ∧ product = product_D(cells)
drawing:
  - {cage: cells, colour: "#7b3fa0", text: ['"×"', product]}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: product-cage r1c1-r1c2-r1c3 product 12
  satisfies: 2 3 2
  breaks: 2 3 4
