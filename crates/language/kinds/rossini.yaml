version: 1
kind: rossini
meaning: >
  The three digits nearest the clue rise `inward`, away from it, or `outward`, towards it. `neither` says
  that they do not rise either way: where all arrows are given, write it for each place that has none.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue. Those after the third are not read."}
  direction: {type: "enum{inward, outward, neither}", keyword: true}
expects:
  - {test: "¬stopsShort(cells)", asks: "three cells or more, as in `r1c1..r1c3`"}
maths: |
  let nearest = first(cells, minimumPosition(3, |cells|));
  let inward = ∀step∈steps(nearest, false): D(step[0]) < D(step[1]);
  let outward = ∀step∈steps(nearest, false): D(step[0]) > D(step[1]);
  if direction = "inward" then inward else if direction = "outward" then outward else ¬inward ∧ ¬outward
drawing:
  - {outside: cells, text: 'if direction = "inward" then "in" else if direction = "outward" then "out" else "–"', colour: "#6a1b9a"}
sketches: ["{cells} inward", "{cells} outward", "{cells} neither"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: rossini r1c1-r1c2-r1c3-r1c4 inward
  satisfies: 1 3 4 2
  breaks: 1 4 3 2
