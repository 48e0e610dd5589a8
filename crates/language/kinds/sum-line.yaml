version: 1
kind: sum-line
meaning: >
  The line can be cut into runs whose digits each add up to the total. No digit is negative, and a line
  of nothing but zeros holds.
parameters:
  line: path<cell>
  total: position
  loop: {type: boolean, default: false, description: Joins the last cell to the first.}
needs:
  - {test: 'total ≥ 1 ∧ |line| ≥ 1', asks: "a `total` of 1 or more, and a cell"}
maths: |
  if total ≤ 100 ∧ ¬shortcut(loop) ∧ faceDigits(line) ⊆ setOf(𝔄) then
    ∃carried∈[0,if loop then total else 1): accepts(runsOf(total, carried), ⟨D(c) : c∈line⟩)
  else if shortcut(∀c∈line: whole(D(c))) then
    ∃carried:list<position>: |carried| = |line| ∧ (∀part∈carried: 0 ≤ part ≤ total − 1)
      ∧ (loop ∨ carried[0] = 0)
      ∧ ∀i∈[0,|line|):
        0 ≤ D(line[i]) ≤ total − carried[i] ∧ carried[(i + 1) mod |line|] = (carried[i] + D(line[i])) mod total
  else (∀c∈line: 0 ≤ D(c)) ∧ ∃from∈[0,if loop then |line| else 1):
    let sums = ⟨sum_D(window(line, n, from, loop)) : n∈[1,|line|]⟩;
    ∃runs∈[0,|line|]: sums[|line| − 1] = runs × total ∧ ∀run∈[1,runs): run × total ∈ sums
drawing:
  - {line: line, colour: "#bdbdbd", closed: loop, text: total}
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4]}
  rule: sum-line r1c1..r1c4 total 5
  satisfies: 1 4 3 2
  breaks: 1 3 4 2
