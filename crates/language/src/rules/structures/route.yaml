version: 1
kind: route
meaning: A path or a loop, which visits no cell twice but at an overpass.
parameters:
  from: {type: optional<cell>, description: "Where a path starts, or a cell of a loop from which places count."}
  to: {type: optional<cell>, description: Where a path ends.}
  steps: {type: Move, default: orthogonal}
  pairs: {type: optional<list<list<cell>>>, description: "The allowed steps, each from its first cell to its second."}
  walls: {type: list<list<cell>>, default: [], description: Steps that are barred both ways.}
  doors: {type: list<list<cell>>, default: [], description: Steps that are allowed only in the direction written.}
  within: {type: set<cell>, default: C}
  directed: {type: optional<boolean>, description: Whether the two directions of travel are different answers.}
  crossing: {type: boolean, default: true, description: Whether two diagonal steps may cross.}
  overpasses: {type: set<cell>, default: [], description: "Where it may cross itself, going straight both times."}
  closed: boolean
  unknown: optional<Route>
needs:
  - {test: '∀s∈walls + doors + orElse(pairs, ⟨⟩): |s| = 2 ∧ s[0] ≠ s[1]', asks: "two different cells in each wall, door and pair"}
  - {test: '∀s∈walls + doors: if present(pairs) then hasPair(unwrap(pairs), s) else |s| = 2 ∧ moveRelation(steps, s[0], s[1])', asks: "each wall and door to lie between cells that are one step apart"}
  - {test: 'overpasses = ∅ ∨ steps = "orthogonal" ∧ ¬present(pairs) ∧ overpasses ∪ within ⊆ C', asks: "orthogonal steps on the board, to have `overpasses`"}
  - {test: '¬(closed ∧ present(to))', asks: "no `to`, since it has no end"}
  - test: '∀c∈⟨unwrap(end) : end∈⟨from, to⟩, present(end)⟩ + flatten(orElse(pairs, ⟨⟩)): c ∈ C ∨ c ∈ within'
    asks: "a `within` that holds each spare cell that it names, as in `within (C union X)`"
maths: |
  let itself = unwrap(unknown);
  let arcs = itself.arcs;
  let on = itself.cells;
  let sources = {s[0] : s∈arcs};
  let targets = {s[1] : s∈arcs};
  let joins = λa:cell, b:cell: ⟨a, b⟩∈arcs ∨ ⟨b, a⟩∈arcs;
  let ends = λloose:set<cell>, only:optional<cell>: if present(only) then loose = {unwrap(only)} else |loose| = 1;
  let passes = λc:cell, across:boolean: ∃a, b∈leaps(c, 0, 1): (row(a) = row(c)) = across ∧ inLine(a, c, b) ∧ ⟨a, c⟩∈arcs ∧ ⟨c, b⟩∈arcs;
  let crossed = {c∈overpasses: passes(c, true) ∧ passes(c, false)};
  # A crossed cell stands for the strand that goes down it. The other strand leaps it.
  let strands = if overpasses = ∅ then arcs else {s∈arcs: col(s[0]) = col(s[1]) ∨ s[0] ∉ crossed ∧ s[1] ∉ crossed}
    ∪ {⟨a, b⟩ : a∈C − crossed, b∈rowHouse(row(a)) − crossed, col(a) + 1 < col(b)
      ∧ ∀k∈[col(a) + 1,col(b)): onBoard(row(a), k) ∧ boardCell(row(a), k) ∈ crossed};
  on = sources ∪ targets
  ∧ (∀c∈EveryCell − crossed: (count s∈arcs: s[0] = c) ≤ 1 ∧ (count s∈arcs: s[1] = c) ≤ 1)
  ∧ (∀s∈arcs: ⟨s[1], s[0]⟩ ∉ arcs)
  ∧ connectedBy(on, strands)
  ∧ (if closed then on = sources ∧ on = targets ∧ (present(from) → unwrap(from)∈on)
     else ends(on − targets, from) ∧ ends(on − sources, to))
  ∧ itself.steps = (if itself.directed then arcs else {list(c : c∈setOf(s)) : s∈arcs})
  ∧ (crossing ∨ ∀a∈EveryCell:
      let q = ⟨a⟩ + ⟨b : b∈moves("king", a), row(b) ≥ row(a) ∧ col(b) ≥ col(a)⟩;
      |q| = 4 → ¬(joins(q[0], q[3]) ∧ joins(q[1], q[2])))
  ∧ (|itself.order| > 0 → isNumbered(itself, from, closed))
drawing:
  - {wall: walls}
  - {chevron: doors, colour: "#b26a00"}
  - {circle: from, colour: "#43a047"}
  - {square: to, colour: "#e5533d"}
  - {note: '"walls"', if: "|walls| > 0"}
  - {note: '"doors"', if: "|doors| > 0"}
  - {note: '"from the circle"', if: present(from)}
  - {note: '"to the square"', if: present(to)}
