version: 1
kind: kropki
meaning: >
  A `white` dot joins values that are 1 apart, and a `black` dot joins a value and its double. For a
  colour in `allGiven`, digits that share a side and lack that dot are not so related.
parameters:
  cells: {type: list<cell>, default: []}
  colour: {type: "optional<enum{white, black}>", keyword: true}
  white: {type: list<list<cell>>, default: [], description: Pairs with a white dot.}
  black: {type: list<list<cell>>, default: [], description: Pairs with a black dot.}
  allGiven: {type: "list<enum{white, black}>", default: [], description: The colours that are all given in this clue.}
needs:
  - test: |
      if present(colour) then |cells| = 2 else |cells| = 0 ∧ |white| + |black| + |allGiven| > 0
    asks: "two cells and then `white` or `black`, or else lists of pairs"
  - {test: "(∀pair∈white: |pair| = 2) ∧ ∀pair∈black: |pair| = 2", asks: "two cells in every pair"}
maths: |
  let isWhite = λa:number, b:number: |a − b| = 1;
  let isBlack = λa:number, b:number: a = 2 × b ∨ b = 2 × a;
  if present(colour) ∧ |white| + |black| + |allGiven| = 0 then
    (if unwrap(colour) = "white" then isWhite(V(cells[0]), V(cells[1])) else isBlack(V(cells[0]), V(cells[1])))
  else
    let pairs = λsort:string, listed:list<list<cell>>:
      if present(colour) ∧ unwrap(colour) = sort then listed + ⟨cells⟩ else listed;
    markedPairs(pairs("white", white), "white" ∈ allGiven, isWhite)
    ∧ markedPairs(pairs("black", black), "black" ∈ allGiven, isBlack)
drawing:
  - {dot: cells, if: 'present(colour) ∧ unwrap(colour) = "white"'}
  - {dot: cells, fill: "#222222", if: 'present(colour) ∧ unwrap(colour) = "black"'}
  - {dot: white}
  - {dot: black, fill: "#222222"}
  - {note: colour, if: present(colour)}
  - {note: ['"all given: "', allGiven], if: "|allGiven| > 0"}
sketches: {white dot: "{step} white", black dot: "{step} black"}
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: kropki r1c1-r1c2 white
  satisfies: 7 6
  breaks: 7 5
