version: 1
kind: next-to-nine
meaning: >
  The listed digits are all those that stand beside the 9 on the line, in either order. So where digits
  do not repeat, a clue of one digit puts the 9 at an end.
parameters:
  cells: {type: path<cell>, description: "In order, starting beside the clue."}
  digits: set<digit>
  target: {type: digit, default: maximumDigit(Digits), description: "Stands for the 9. The greatest symbol, if left out."}
needs:
  - {test: "1 ≤ |digits| ≤ 2", asks: one digit or two}
expects:
  - {test: "¬stopsShort(cells)", asks: "its whole line, as in `r1c1..r1c9`, and has only the start of one"}
maths: |
  {D(pair[1]) : pair∈bothWays(steps(cells, false)), D(pair[0]) = target} = digits
drawing:
  - {outside: cells, text: digits, colour: "#ad1457"}
  - {note: ['"beside "', target]}
sketches: ["{cells} digits [1, 2]"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
  rule: next-to-nine r1c1-r1c2-r1c3-r1c4 digits [2, 5]
  satisfies: 1 5 9 2
  breaks: 5 1 9 2
