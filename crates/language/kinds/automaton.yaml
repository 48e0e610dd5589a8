version: 1
kind: automaton
aliases: [nfa]
meaning: A finite automaton accepts the digits of each line, read in order.
parameters:
  lines: list<list<cell>>
  machine:
    type: Automaton
    description: Its `starts`, its `accepting` states and its `moves`, each `from` a state `on` some digits `to` a state. It may have a choice of moves.
  gap: {type: optional<number>, description: "If given, the lines are read as one, with this number between them."}
  segments: {type: optional<position>, description: "With a `gap`, how many successive lines are read as one. If not given, all are."}
needs:
  - test: "¬present(segments) ∨ present(gap) ∧ unwrap(segments) > 0 ∧ |lines| mod unwrap(segments) = 0"
    asks: "a `gap` beside `segments`, and `lines` that fall into groups of so many"
maths: |
  let digits = λline:list<cell>: ⟨D(c) : c∈line⟩;
  let joined = λfirst:position, size:position:
    flatten(⟨flatten(⟨⟨unwrap(gap) : n∈[0,1), i > 0⟩, digits(lines[first + i])⟩) : i∈[0,size)⟩);
  if ¬present(gap) then ∀line∈lines: accepts(machine, digits(line))
  else if ¬present(segments) then accepts(machine, joined(0, |lines|))
  else ∀first∈[0,|lines|): first mod unwrap(segments) = 0 → accepts(machine, joined(first, unwrap(segments)))
drawing:
  - {line: lines, size: 0.1}
sketches:
  - 'lines {groups} machine {"starts": [0], "accepting": [1], "moves": [{"from": 0, "on": [1, 3], "to": 0}, {"from": 0, "on": [2, 4], "to": 1}]}'
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4]}
  rule: |
    automaton lines [r1c1..r1c3] machine {"starts":[0],"accepting":[1],"moves":[{"from":0,"on":[1,3],"to":0},{"from":0,"on":[2,4],"to":1}]}
  satisfies: 3 1 4
  breaks: 3 2 4
