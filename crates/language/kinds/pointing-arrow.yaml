version: 1
kind: pointing-arrow
meaning: >
  The digit N in the cell points at the Nth cell of the ray. The digit there is `greater` than N, `less`
  than N, the same as in the `source` cell, or the first 5 on the ray (`first-five`).
parameters:
  cell: cell
  ray: {type: list<cell>, description: Nearest first.}
  target: 'enum{greater, less, source, "first-five"}'
  source: optional<cell>
needs:
  - {test: 'target = "source" ↔ present(source)', asks: "a `source` cell for the target `source`, and for no other"}
maths: |
  D(cell) ∈ [1,|ray|] ∧
  if target = "source" then ⟨D(c) : c∈ray⟩[D(cell) − 1] = D(unwrap(source))
  else ∀n∈[1,|ray|]: D(cell) = n →
    if target = "greater" then D(ray[n − 1]) > n
    else if target = "less" then D(ray[n − 1]) < n
    else firstOccurrence(ray, 5, n − 1)
drawing:
  - {pointer: "⟨cell⟩ + ray"}
  - {note: target}
sketches:
  - 'cell {first} ray {rest} target "greater"'
  - 'cell {first} ray {rest} target "less"'
  - 'cell {first} ray {rest} target "first-five"'
  - 'cell {first} ray {inner} target "source" source {last}'
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: pointing-arrow cell r1c1 ray r1c2-r1c3-r1c4 target "less"
  satisfies: 3 4 1 2
  breaks: 3 2 1 4
