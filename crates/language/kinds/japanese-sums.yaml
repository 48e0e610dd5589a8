version: 1
kind: japanese-sums
meaning: >
  The unbroken runs of shaded cells along the line add up to the totals, one run for each total and in
  that order.
parameters:
  line: {type: path<cell>, description: "In order, starting beside the clue."}
  totals: list<number>
  channel: {type: Channel, default: D, description: Whether digits or values are read.}
  repeats: {type: boolean, default: true, description: Lets what is added repeat within a run.}
  name: {type: string, default: H, description: "The selection to read. Only H, the shading, is supported."}
  selectionRef: {type: string, default: H, description: "Another spelling of `name`."}
needs:
  - {test: '|setOf(line)| = |line|', asks: "a line that visits no cell twice"}
  - test: 'name = "H" ∧ selectionRef = "H"'
    asks: "the selection H, which is the shading: no other is supported"
expects:
  - {test: '¬stopsShort(line)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  let dark = λi:position: pos(line, i) ∧ shaded(line[i]);
  let runsBefore = λend:position: count i∈[0,end): dark(i) ∧ ¬dark(i − 1);
  runsBefore(|line|) = |totals|
  ∧ ∀to∈[1,|line|]: ∀from∈[0,to): (∀i∈[from − 1,to]: dark(i) ↔ from ≤ i < to) →
    let run = ⟨line[i] : i∈[from,to)⟩;
    let hasRoom = λn:position: 2 × n ≤ from ∧ 2 × (|totals| − 1 − n) ≤ |line| − to;
    (∀n∈[0,|totals|): hasRoom(n) ∧ runsBefore(from) = n → sumOn(channel, run) = totals[n])
    ∧ (repeats ∨ differOn(channel, run))
drawing:
  - {outside: line, text: totals, colour: "#4e342e"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: japanese-sums r1c1-r1c2-r1c3-r1c4 totals [5,4]
  satisfies: |
    2 3 1 4
    shading
    ##.#
  breaks: |
    2 3 1 4
    shading
    #.##
