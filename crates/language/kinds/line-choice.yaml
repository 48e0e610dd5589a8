version: 1
kind: line-choice
meaning: >
  The digits on the line obey at least `min` and at most `max` of the listed kinds of line. Here
  `nabner` lets digits repeat, and `modular` and `entropic` ask nothing of two cells.
parameters:
  line: path<cell>
  kinds: "list<enum{renban, nabner, modular, entropic, parity}>"
  min: number
  max: number
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
maths: |
  let cycles = λK:ClassSystem:
    hasClasses(K) ∧ ∀w∈windows(line, |classIds(K)|, loop): allDifferent(⟨digitClass(K, D(c)) : c∈w⟩);
  let obeyed = (count kind∈kinds:
    if kind = "renban" then isRun("D", line)
    else if kind = "nabner" then (∀d∈faceDigits(line): d + 1 ∉ faceDigits(line))
    else if kind = "modular" then cycles("mod3")
    else if kind = "entropic" then cycles("entropy")
    else cycles("parity"));
  min ≤ obeyed ≤ max
drawing:
  - {line: line, colour: "#cdb79e", closed: loop}
  - {note: kinds}
sketches: ['{cells} kinds ["renban", "nabner"] min 1 max 2']
example:
  board: {rows: 1, cols: 3, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: line-choice r1c1-r1c2-r1c3 kinds ["entropic", "parity"] min 1 max 1
  satisfies: 1 5 9
  breaks: 1 4 9
