version: 1
kind: extremum
meaning: Each marked digit is below (`min`) or above (`max`) all its unmarked neighbours.
parameters:
  cells: set<cell>
  type: {type: "enum{min, max}", keyword: true}
  exhaustive: {type: boolean, default: false, description: Every unmarked cell has a neighbour that beats it.}
  neighbourhood: {type: Move, default: orthogonal}
  boundary: {type: boolean, default: true, description: Leaves marked neighbours out.}
  channel: {type: Channel, default: D, description: Whether digits or values are compared.}
  neighbours: {type: optional<set<cell>>, description: Each marked cell beats these cells instead.}
needs:
  - {test: "present(neighbours) ∨ cells ⊆ C", asks: "`neighbours` for a spare cell"}
maths: |
  let beats = λa:cell, b:cell:
    if type = "min" then read(channel, a) < read(channel, b) else read(channel, a) > read(channel, b);
  let rivals = λc:cell: orElse(neighbours, {b∈moves(neighbourhood, c) ∩ C: ¬(boundary ∧ b∈cells)});
  (∀c∈cells: ∀b∈rivals(c): beats(c, b))
  ∧ (exhaustive → ∀c∈C − cells: ∃b∈moves(neighbourhood, c) ∩ C: beats(b, c))
drawing:
  - {area: cells, colour: "#9e9e9e"}
  - each: cells
    chevron: |
      let rivals = orElse(neighbours, moves(neighbourhood, item) − cells) ∩ moves("orthogonal", item);
      ⟨if type = "min" then ⟨b, item⟩ else ⟨item, b⟩ : b∈rivals⟩
  - {note: type}
  - {note: neighbourhood, if: 'neighbourhood ≠ "orthogonal"'}
  - {note: '"against listed cells"', if: present(neighbours)}
sketches: {minimum cell: "{cells} min", "maximum cell, or fortress": "{cells} max"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: extremum r1c2-r1c3 max
  satisfies: 4 5 9 8
  breaks: 6 5 9 8
