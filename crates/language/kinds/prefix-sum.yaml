version: 1
kind: prefix-sum
meaning: >
  The digits before the first stopping cell add up to the total, and there must be such a cell. With
  `stop target` it holds the target; with `stop crust` it holds one of the crusts; with `stop given` it has a given.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  stop: {type: "enum{target, given, crust}"}
  total: {type: number, description: "It may also be written `sum`."}
  target: optional<number>
  crusts: {type: list<digit>, default: []}
  include: {type: boolean, default: false, description: Adds the stopping cell too.}
  channel: {type: Channel, default: D, description: Whether digits or values are added and compared with the target.}
needs:
  - {test: 'stop = "target" ↔ present(target)', asks: "a `target` with `stop target`, and with no other"}
  - {test: 'stop = "crust" ∨ |crusts| = 0', asks: "`stop crust` to go with its `crusts`"}
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  let stops = λc:cell:
    if stop = "given" then c ∈ Givens else if stop = "crust" then D(c) ∈ crusts else read(channel, c) = unwrap(target);
  (∃c∈cells: stops(c))
  ∧ ∀i∈[0,|cells|): (∀n∈[0,i]: stops(cells[n]) ↔ n = i) →
    sumOn(channel, first(cells, if include then i + 1 else i)) = total
drawing:
  - {outside: cells, text: total, colour: "#283593"}
sketches:
  - '{cells} stop "target" target 1 total ?'
  - '{cells} stop "given" total ?'
  - '{cells} stop "crust" total ?'
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: prefix-sum r1c1-r1c2-r1c3-r1c4 stop "target" target 4 total 5
  satisfies: 3 2 4 1
  breaks: 3 1 4 2
