version: 1
kind: x-sum
meaning: >
  The first X digits add up to the sum, where X is the first digit. X is at least 1, and at most the
  number of cells.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  sum: number
  count: {type: optional<position>, description: Stands for X in place of the first digit.}
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  |cells| > 0 ∧
  let digits = ⟨D(c) : c∈cells⟩;
  let length = if present(count) then unwrap(count) else digits[0];
  length ∈ [1,|cells|] ∧ ∀n∈[1,|cells|]: length = n → (Σ_{k∈[0,n)} digits[k]) = sum
drawing:
  - {outside: cells, text: sum, colour: "#1565c0"}
sketches: {X-sum: "{cells} sum ?"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: x-sum r1c1-r1c2-r1c3-r1c4 sum 8
  satisfies: 3 4 1 2
  breaks: 2 4 1 3
