version: 1
kind: xv
meaning: >
  An `x` joins values that add up to 10, and a `v` joins values that add up to 5. For a mark in
  `allGiven`, digits that share a side and lack that mark do not have its sum.
parameters:
  cells: {type: list<cell>, default: []}
  mark: {type: "optional<enum{x, v}>", keyword: true}
  x: {type: list<list<cell>>, default: [], description: Pairs with an X.}
  v: {type: list<list<cell>>, default: [], description: Pairs with a V.}
  allGiven: {type: "list<enum{x, v}>", default: [], description: The marks that are all given in this clue.}
needs:
  - test: |
      if present(mark) then |cells| = 2 else |cells| = 0 ∧ |x| + |v| + |allGiven| > 0
    asks: "two cells and then `x` or `v`, or else lists of pairs"
  - {test: "(∀pair∈x: |pair| = 2) ∧ ∀pair∈v: |pair| = 2", asks: "two cells in every pair"}
maths: |
  let isX = λa:number, b:number: a + b = 10;
  let isV = λa:number, b:number: a + b = 5;
  if present(mark) ∧ |x| + |v| + |allGiven| = 0 then
    (if unwrap(mark) = "x" then isX(V(cells[0]), V(cells[1])) else isV(V(cells[0]), V(cells[1])))
  else
    let pairs = λsort:string, listed:list<list<cell>>:
      if present(mark) ∧ unwrap(mark) = sort then listed + ⟨cells⟩ else listed;
    markedPairs(pairs("x", x), "x" ∈ allGiven, isX) ∧ markedPairs(pairs("v", v), "v" ∈ allGiven, isV)
drawing:
  - {dot: cells, text: '"X"', colour: "#ffffff", if: 'present(mark) ∧ unwrap(mark) = "x"'}
  - {dot: cells, text: '"V"', colour: "#ffffff", if: 'present(mark) ∧ unwrap(mark) = "v"'}
  - {dot: x, text: '"X"', colour: "#ffffff"}
  - {dot: v, text: '"V"', colour: "#ffffff"}
  - {note: ['"all given: "', allGiven], if: "|allGiven| > 0"}
sketches: {"X, a sum of 10": "{step} x", "V, a sum of 5": "{step} v"}
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: xv r1c1-r1c2 v
  satisfies: 3 2
  breaks: 3 7
