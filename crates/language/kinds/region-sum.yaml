version: 1
kind: region-sum
meaning: Region borders cut the line into segments, and the values in each segment have the same sum.
parameters:
  line: path<cell>
  segments: {type: optional<list<list<cell>>>, description: Replaces the segments that the borders give.}
  combine: {type: boolean, default: false, description: All visits to one region make a single sum.}
  loop: {type: boolean, default: false, description: "Joins the last cell to the first. If they are the same cell, it counts once."}
  channel: {type: Channel, default: V, description: Whether digits or values are added.}
needs:
  - {test: "present(segments) ∧ ¬combine ∨ |Regions| > 0", asks: "a board with regions"}
expects:
  - {test: "present(segments) → setOf(flatten(unwrap(segments))) = setOf(line) ∧ |flatten(unwrap(segments))| = |line|", asks: "segments that are the pieces of its line"}
  - {test: "loop ∨ present(segments) ∨ |line| < 4 ∨ line[0] ≠ line[|line| − 1]", asks: "`loop true` on a line that ends where it starts, or that cell counts twice"}
maths: |
  let n = if loop ∧ |line| > 1 ∧ line[0] = line[|line| − 1] then |line| − 1 else |line|;
  let visits = if present(segments) then unwrap(segments) else (
    let cuts = ⟨i : i∈[0,n), (i = 0 ∧ ¬loop) ∨ ¬sameRegion(line[(i − 1) mod n], line[i])⟩;
    let stop = λk:position: if k + 1 < |cuts| then cuts[k + 1] else cuts[0] + n;
    ⟨⟨line[i mod n] : i∈[cuts[k],stop(k))⟩ : k∈[0,|cuts|)⟩);
  let inside = λregion:set<cell>: ⟨c : c∈flatten(visits), c∈region⟩;
  let parts = if combine then ⟨inside(region) : region∈Regions, |inside(region)| > 0⟩ else visits;
  let shortest = ⟨part : part∈parts, ∀other∈parts: |part| ≤ |other|⟩;
  ∀part∈parts: part = shortest[0] ∨ sumOn(channel, part) = sumOn(channel, shortest[0])
drawing:
  - {line: line, colour: "#55b7f2", closed: loop}
sketches: {region sum line: "{cells}"}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9], regions: [[r1c1, r1c2], [r1c3, r1c4]]}
  rule: region-sum r1c1-r1c2-r1c3-r1c4
  satisfies: 1 8 5 4
  breaks: 1 8 5 3
