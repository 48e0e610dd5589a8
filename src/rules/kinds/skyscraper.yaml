version: 1
kind: skyscraper
meaning: >
  Digits are heights, and a cell is visible if it is higher than every cell before it. The clue counts
  the visible cells.
parameters:
  cells: {type: list<cell>, description: "In order, starting beside the clue."}
  visible: position
  channel: {type: Channel, default: D, description: Whether digits or values are compared.}
  ground: {type: optional<number>, description: A cell must also be higher than this.}
maths: |
  let n = |cells|;
  let heights = ⟨read(channel, c) : c∈cells⟩;
  let seen = ⟨((present(ground) → unwrap(ground) < heights[i]) ∧ ∀before∈[0,i): heights[before] < heights[i])
    : i∈[0,n)⟩;
  # It follows from the count that each cell leaves room above it for those that are still to be seen.
  let top = greatest(𝔄);
  let leavesRoom = λi:position, seenSoFar:position: heights[i] + visible − seenSoFar ≤ top;
  # Where heights differ and few are seen, each choice of those is a case.
  let symbols = ⟨d : d∈setOf(𝔄)⟩;
  let hides = ⟨⟨next > i ∧ symbols[next − 1] ≤ heights[i] ∧ (∀j∈[i + 1,next): heights[j] < heights[i])
    ∧ (next = n ∨ heights[i] < heights[next]) : next∈[0,n]⟩ : i∈[0,n)⟩;
  if 2 ≤ visible ≤ 3 ∧ ¬present(ground) ∧ 0 < n ≤ |𝔄| ∧ allDifferent(heights) ∧ setOf(heights) ⊆ setOf(𝔄) then
    ∃second∈[1,n): ∃third∈[second,n): (if visible = 2 then third = second else hides[second][third])
      ∧ hides[0][second] ∧ hides[third][n]
  else visible = (count i∈[0,n): seen[i])
  ∧ ((∀height∈heights: whole(height) ∧ height ≤ top)
    → ∀i∈[0,n − 1): leavesRoom(i, i + 1) ∧ leavesRoom(i, count j∈[0,i]: seen[j]))
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: skyscraper r1c1-r1c2-r1c3-r1c4 visible 3
  satisfies: 2 3 1 4
  breaks: 3 2 1 4
