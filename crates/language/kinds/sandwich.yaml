version: 1
kind: sandwich
meaning: >
  The digits between the two crusts add up to the sum. The crusts are the first cell that holds the
  first symbol and the first that holds the last: 1 and 9 in Sudoku. If a crust is missing, there is
  nothing to add up and the clue holds.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  sum: number
  crusts:
    type: optional<list<digit>>
    description: Makes the crusts the first two cells that hold any of these digits.
  endpointOccurrences:
    type: 'enum{none, "exactly-one", "at-most-one"}'
    default: none
    description: How often the first and the last symbol may each appear.
needs:
  - {test: 'present(crusts) → endpointOccurrences = "none"', asks: "`crusts` or `endpointOccurrences`, not both"}
expects:
  - {test: '¬stopsShort(cells)', asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  let n = |cells|;
  let digits = ⟨D(c) : c∈cells⟩;
  let ends = ⟨𝔄[0], 𝔄[|𝔄| − 1]⟩;
  if ¬present(crusts) ∧ 1 < n = |𝔄| ≤ 16 ∧ ends = ⟨least(𝔄), greatest(𝔄)⟩
    ∧ allDifferent(digits) ∧ setOf(digits) ⊆ setOf(𝔄)
  then isSandwich(digits, sum)
  else
    let firsts = ⟨(let has = ⟨x = d : x∈digits⟩; ⟨has[i] ∧ (∀k∈[0,i): ¬has[k]) : i∈[0,n)⟩) : d∈ends⟩;
    let crustsAt = λi:position, j:position:
      if present(crusts) then i < j ∧ ∀k∈[0,j]: digits[k] ∈ unwrap(crusts) ↔ k ∈ {i, j}
      else ∃side∈{0, 1}: firsts[side][i] ∧ firsts[1 − side][j];
    (∀j∈[0,n): ∀i∈[0,j]: crustsAt(i, j) → sum_D(betweenPositions(cells, i, j)) = sum)
    ∧ (present(crusts) ∨ endpointOccurrences = "none" ∨ ∀d∈ends:
      let times = count x∈digits: x = d;
      if endpointOccurrences = "exactly-one" then times = 1 else times ≤ 1)
drawing:
  # On a diagonal, black is for a little killer.
  - {outside: cells, text: sum, if: "|cells| ≥ 2 ∧ orth(cells[0], cells[1])"}
  - {outside: cells, text: sum, colour: "#c62828", if: "|cells| < 2 ∨ ¬orth(cells[0], cells[1])"}
example:
  board: {rows: 1, cols: 5, symbols: [1, 2, 3, 4, 5]}
  rule: sandwich r1c1-r1c2-r1c3-r1c4-r1c5 sum 6
  satisfies: 3 5 2 4 1
  breaks: 2 5 3 4 1
