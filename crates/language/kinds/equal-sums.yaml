version: 1
kind: equal-sums
meaning: The digits in every group add up to the same total.
parameters:
  groups: list<set<cell>>
  channel: {type: Channel, default: D, description: Whether digits or values are read.}
  repeats: {type: boolean, default: true, description: Lets what is added repeat within a group.}
maths: |
  allEqual(⟨sumOn(channel, group) : group∈groups⟩)
  ∧ (repeats ∨ ∀group∈groups: if channel = "D" then noRepeats(group) else distinct_V(group))
drawing:
  - {cage: groups, colour: "#6d4c41", text: '"="'}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: equal-sums groups [r1c1-r1c2,r1c3-r1c4]
  satisfies: 1 4 3 2
  breaks: 1 3 4 2
