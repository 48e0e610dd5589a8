version: 1
kind: partition
meaning: Cuts the board into parts.
parameters:
  size: {type: optional<position>, description: How many cells each part has.}
  connected: {type: boolean, default: false, description: Each part is one orthogonal group.}
  within: {type: set<cell>, default: C, description: The cells that it cuts.}
  unknown: optional<set<set<cell>>>
needs:
  - {test: 'within ⊆ C', asks: "cells of the board in `within`"}
maths: |
  ∀cells∈unwrap(unknown): (present(size) → |cells| = size) ∧ (connected → isConnected(cells))
