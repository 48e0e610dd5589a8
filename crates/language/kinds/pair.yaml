version: 1
kind: pair
meaning: >
  The values of two cells, which need not touch, stand in a relation: `difference n`, `at-least n`
  (apart), `ratio n` (either way round), `sum n`, `less` (the first is smaller), `multiple` (the
  larger is a whole multiple of the smaller) or `shift` (both are whole, neither is 5, and exactly
  one of parity and side of 5 changes).
parameters:
  cells: list<cell>
  relation: {type: PairRelation, keyword: true}
  channel: {type: Channel, default: V, description: Whether digits or values are compared.}
needs:
  - {test: "|cells| = 2", asks: exactly two cells}
  - {test: isComplete(relation), asks: "a number after `difference`, `at-least`, `ratio` or `sum`, and after no other relation"}
maths: |
  pairRelation(relation, read(channel, cells[0]), read(channel, cells[1]))
drawing:
  - {chevron: "⟨cells[1], cells[0]⟩", if: 'relation.op = "less"'}
  - {dot: cells, text: relation.value, if: 'relation.op = "difference"'}
  - {dot: cells, text: relation.value, fill: "#222222", if: 'relation.op = "ratio"'}
  - {dot: cells, text: ['"≥"', relation.value], fill: "#d7f2d7", if: 'relation.op = "at-least"'}
  - {dot: cells, text: ['"+"', relation.value], fill: "#dcebfa", if: 'relation.op = "sum"'}
  - {dot: cells, fill: "#e5533d", if: 'relation.op = "multiple"'}
  - {dot: cells, fill: "#e6b422", if: 'relation.op = "shift"'}
  - {note: relation.op}
sketches:
  difference dot: "{step} difference ?"
  pair at least so far apart: "{step} at-least ?"
  ratio dot: "{step} ratio ?"
  sum dot: "{step} sum ?"
  "inequality: less than, greater than": "{step} less"
  pair of multiples: "{step} multiple"
  pair with a shift: "{step} shift"
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4, 5, 6]}
  rule: pair r1c1-r1c2 ratio 3
  satisfies: 6 2
  breaks: 6 3
