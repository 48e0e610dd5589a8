version: 1
kind: partition
meaning: Cuts the board into parts.
parameters:
  size: {type: optional<position>, description: How many cells each part has.}
  connected: {type: boolean, default: false, description: Each part is one orthogonal group.}
  unknown: optional<set<set<cell>>>
maths: |
  ∀cells∈unwrap(unknown): (present(size) → |cells| = size) ∧ (connected → isConnected(cells))
