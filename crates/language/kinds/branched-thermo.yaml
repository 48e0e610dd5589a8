version: 1
kind: branched-thermo
meaning: Values rise along every edge of a thermometer whose arms may fork and meet again.
parameters:
  edges: {type: list<list<cell>>, description: "Pairs of cells that share a side, the lower first."}
  strict: {type: boolean, default: true, description: Forbids equal neighbours.}
  channel: {type: Channel, default: V, description: Whether digits or values are compared.}
needs:
  - test: |
      isNetwork(edges) ∧ ∀edge∈edges: orth(edge[0], edge[1])
    asks: "connected `edges`, each between two cells that share a side"
  - test: |
      # The ends of walks, whose length doubles each time. Only a cycle allows one of 4096 steps.
      let doubled = λwalks:set<list<cell>>: {⟨p[0], q[1]⟩ : p, q∈walks, p[1] = q[0]};
      let longer = λwalks:set<list<cell>>: doubled(doubled(doubled(doubled(walks))));
      (∀edge∈edges: |edge| = 2) → |longer(longer(longer(setOf(edges))))| = 0
    asks: "`edges` that never lead back to a cell"
maths: |
  ∀edge∈edges:
    if strict then read(channel, edge[0]) < read(channel, edge[1])
    else read(channel, edge[0]) ≤ read(channel, edge[1])
drawing:
  - {line: edges, colour: "#cfcfcf", size: 0.3}
  - {circle: "{e[0] : e∈edges} − {e[1] : e∈edges}", colour: "#cfcfcf", fill: "#cfcfcf"}
sketches: {branched thermometer: "edges {steps}"}
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: branched-thermo edges [r1c2-r1c1, r1c2-r1c3]
  satisfies: 6 2 4
  breaks: 6 5 4
