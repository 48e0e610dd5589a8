version: 1
kind: negative
meaning: >
  No two digits that share a side stand in any of the relations, which are those of `pair`. The cell
  that comes first in reading order is the first of the pair.
parameters:
  relations: list<PairRelation>
  except: {type: list<list<cell>>, default: [], description: "Pairs that are exempt, in either order."}
  within: {type: optional<list<set<cell>>>, description: Covers only pairs inside one of these groups.}
  direction: {type: "optional<enum{horizontal, vertical}>", description: Covers only pairs that lie this way.}
needs:
  - test: |
      ∀r∈relations: isComplete(r)
    asks: "a `value` with `difference`, `at-least`, `ratio` or `sum`, and with no other relation"
  - {test: "∀pair∈except: |pair| = 2", asks: "two cells in every pair of `except`"}
  - {test: "allCells(orElse(within, ⟨⟩)) ⊆ C", asks: "groups with no spare cell in `within`"}
maths: |
  let exempt = bothWays(except);
  let isAllowed = λa:number, b:number: ∀r∈relations: ¬pairRelation(r, a, b);
  let covered = λpair:list<cell>:
    pair ∉ exempt
    ∧ (present(within) → ∃group∈unwrap(within): setOf(pair) ⊆ group)
    ∧ (present(direction) → (unwrap(direction) = "horizontal") = (row(pair[0]) = row(pair[1])));
  ∀pair∈movePairs("orthogonal"): covered(pair) → isAllowed(D(pair[0]), D(pair[1]))
drawing:
  - {note: relations}
sketches:
  non-consecutive: 'relations [{"op": "difference", "value": 1}]'
  no sums of 5 or 10: 'relations [{"op": "sum", "value": 5}, {"op": "sum", "value": 10}]'
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: negative relations [{"op":"sum","value":10}] except [r1c1-r1c2]
  satisfies: 3 7 4
  breaks: 3 7 3
