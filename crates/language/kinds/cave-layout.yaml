version: 1
kind: cave-layout
meaning: >
  The unshaded cells form one orthogonal group, the cave, and every orthogonal group of shaded cells
  reaches the edge of the board. What a clue cell sees is no part of this rule.
parameters:
  clues: {type: set<cell>, default: [], description: Cells that are in the cave.}
ignores: [name]
maths: |
  let edge = {c∈C: row(c) ∈ {0, rows − 1} ∨ col(c) ∈ {0, cols − 1}};
  let aroundTheOutside = ⟨⟨a, b⟩ : a, b∈edge, cellIndex(a) < cellIndex(b) ∧ ¬orth(a, b)⟩;
  connected(C − H) ∧ (∀c∈clues: ¬shaded(c))
  ∧ (H = ∅ ∨ H ∩ edge ≠ ∅ ∧ connectedBy(H, movePairs("orthogonal") + aroundTheOutside))
  # It follows that no 2x2 square is chequered.
  ∧ (shortcut(true) → ∀square∈Squares: ∃a, b∈square: cellIndex(a) < cellIndex(b) ∧ orth(a, b) ∧ shaded(a) = shaded(b))
drawing:
  - {circle: clues, colour: "#8d6e63"}
example:
  board: {rows: 3, cols: 3, symbols: [1]}
  rule: cave-layout clues [r1c1]
  satisfies: |
    1 1 1
    1 1 1
    1 1 1
    shading
    ..#
    .##
    ...
  breaks: |
    1 1 1
    1 1 1
    1 1 1
    shading
    ..#
    .#.
    ...
