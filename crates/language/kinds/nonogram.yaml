version: 1
kind: nonogram
meaning: >
  The unbroken runs of shaded cells along the line have the listed lengths, one run for each length and
  in that order. An empty list leaves the line unshaded.
parameters:
  line: {type: path<cell>, description: "In order, starting beside the clue."}
  lengths: list<position>
needs:
  - {test: "line ⊆ C ∧ |setOf(line)| = |line|", asks: "a line that visits no cell twice, and no spare cell"}
  - {test: "∀length∈lengths: length ≥ 1", asks: "`lengths` of 1 or more: write `[]` for a clue of 0"}
expects:
  - {test: "¬stopsShort(line)", asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  ⟨|run| : run∈runs(line, λc:cell: shaded(c))⟩ = lengths
drawing:
  - {outside: line, text: lengths, colour: "#37474f"}
sketches: ["{cells} lengths [1]"]
example:
  board: {rows: 1, cols: 4, symbols: [1]}
  rule: nonogram r1c1-r1c2-r1c3-r1c4 lengths [2, 1]
  satisfies: |
    1 1 1 1
    shading
    ##.#
  breaks: |
    1 1 1 1
    shading
    #.##
