version: 1
kind: signed-shading-cage
meaning: >
  The digits in the cage differ. The shaded ones, less the unshaded ones, come to the total. The
  unshaded cells of the cage form one orthogonal group.
parameters:
  cells: set<cell>
  total: {type: number, description: "It may also be written `sum`."}
  unshadedRequired: {type: boolean, description: "If false, the whole cage may be shaded."}
needs:
  - {test: '|cells| > 0', asks: "at least one cell"}
maths: |
  let unshaded = {c∈cells: ¬shaded(c)};
  noRepeats(cells)
  ∧ total = (sum c∈cells: D(c) × (if shaded(c) then 1 else −1))
  ∧ (connected(unshaded) ∨ unshaded = ∅ ∧ ¬unshadedRequired)
drawing:
  - {cage: cells, colour: "#5d4037", text: total}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6]}
  rule: signed-shading-cage r1c1-r1c2-r1c3 total 2 unshadedRequired true
  satisfies: |
    6 1 3
    shading
    #..
  breaks: |
    1 6 3
    shading
    .#.
