version: 1
kind: nurikabe
meaning: >
  Each orthogonal group of unshaded cells is an island with exactly one marked cell, whose digit is its
  size. Marked cells are unshaded. The shaded cells form one orthogonal group, which is not empty and
  fills no 2x2 square. One clue lists all the marked cells.
parameters:
  cells: list<cell>
  sizes: {type: optional<list<position>>, description: "Stand for the digits, one for each cell in turn."}
needs:
  - {test: "cells ⊆ C ∧ |setOf(cells)| = |cells|", asks: "different cells of the board, not spare ones"}
  - {test: "present(sizes) → |unwrap(sizes)| = |cells|", asks: "as many `sizes` as cells"}
maths: |
  let land = C − H;
  let size = λi:position: if present(sizes) then unwrap(sizes)[i] else D(cells[i]);
  connected(H) ∧ (∀square∈Squares: ¬(square ⊆ H))
  ∧ (∀island∈components(land): |island ∩ setOf(cells)| = 1)
  ∧ ∀i∈[0,|cells|): ¬shaded(cells[i]) ∧ |component(land, cells[i])| = size(i)
drawing:
  - {circle: cells, colour: "#2e8b57"}
  - {each: "[0,if present(sizes) then minimumPosition(|cells|, |unwrap(sizes)|) else 0)", label: "cells[item]", text: "unwrap(sizes)[item]"}
example:
  board: {rows: 2, cols: 3, symbols: [1, 2, 3]}
  rule: nurikabe r1c1-r1c3
  satisfies: |
    2 3 1
    1 2 3
    shading
    .#.
    .##
  breaks: |
    2 3 1
    1 2 3
    shading
    .#.
    ###
