version: 1
kind: region-run
meaning: >
  The digit in `cell` says how many cells are seen from where the arms start. Each arm is followed until
  it leaves that region, and the start counts once.
parameters:
  cell: cell
  arms: list<list<cell>>
  offset: {type: position, default: 0, description: Is added to the digit.}
  regions: {type: set<set<cell>>, default: Regions, description: "For an unknown partition `R`, write `(R)`."}
needs:
  - {test: '|arms| > 0 ∧ ∀arm∈arms: |arm| > 0 ∧ arm[0] = arms[0][0]', asks: "arms that start at one cell"}
maths: |
  let own = part(regions, arms[0][0]);
  D(cell) + offset = 1 + (sum arm∈arms: (count last∈[1,|arm|): ∀i∈[1,last]: arm[i] ∈ own))
drawing:
  - {circle: cell, colour: "#8d6e63"}
  - {pointer: "⟨arm : arm∈arms, |arm| > 1⟩"}
sketches: ["cell {first} arms {groups}"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: region-run cell r1c1 arms [r1c1..r1c4] regions [r1c1-r1c2, r1c3-r1c4]
  satisfies: 2 1 3 4
  breaks: 3 1 2 4
