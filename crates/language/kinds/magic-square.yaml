version: 1
kind: magic-square
meaning: >
  At least one of the places is a magic square: it holds 1 to 9, and its three rows, three columns and
  two diagonals each add up to 15.
parameters:
  places: {type: list<list<cell>>, description: "The nine cells of each place, row by row."}
needs:
  - {test: '∀place∈places: |place| = 9', asks: "nine cells in each place"}
maths: |
  # There are eight such squares: one, with its rotations and reflections.
  let squares = ⟨⟨5+a, 5−a−b, 5+b, 5−a+b, 5, 5+a−b, 5−b, 5+a+b, 5−a⟩ : a, b∈{−3, −1, 1, 3}, |a| ≠ |b|⟩;
  ∃place∈places:
    (shortcut(true) → ∀i∈[0,9): D(place[i]) ∈ {square[i] : square∈squares})
    ∧ ∃square∈squares: ∀i∈[0,9): D(place[i]) = square[i]
drawing:
  - {area: places, colour: "#e6c65c"}
sketches: ["places {sorted}"]
example:
  board: {rows: 3, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: magic-square places [r1c1-r1c2-r1c3-r2c1-r2c2-r2c3-r3c1-r3c2-r3c3]
  satisfies: |
    2 7 6
    9 5 1
    4 3 8
  breaks: |
    7 2 6
    5 9 1
    3 4 8
