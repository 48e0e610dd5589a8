version: 1
kind: remainder-line
meaning: >
  Any `modulus` successive digits leave different remainders on division by it, and so do all the digits
  of a shorter line.
parameters:
  line: path<cell>
  modulus: position
needs:
  - {test: 'modulus ≥ 1', asks: "a `modulus` of 1 or more"}
maths: |
  ∀j∈[0,|line|): ∀i∈[0,j): j − i < modulus ∨ shortcut(j − i = modulus ∧ areSymbols(line)) →
    (D(line[i]) mod modulus = D(line[j]) mod modulus ↔ j − i = modulus)
drawing:
  - {line: line, colour: "#7fd0c9", text: ['"mod "', modulus]}
sketches: ["{cells} modulus 4"]
example:
  board: {rows: 1, cols: 4, symbols: [1, 2, 3, 4, 5, 6]}
  rule: remainder-line r1c1..r1c4 modulus 4
  satisfies: 1 6 3 4
  breaks: 1 2 3 5
