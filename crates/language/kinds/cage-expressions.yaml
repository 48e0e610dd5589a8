version: 1
kind: cage-expressions
meaning: >
  Each letter stands for one integer, which may be negative, and the digits in each cage add up to its
  expression. A division must come out whole, and no exponent is negative. Digits may repeat.
parameters:
  cages: "list<record{cells: set<cell>, expression: expression}>"
  distinct: {type: boolean, default: false, description: No two letters stand for the same integer.}
maths: |
  ∃letters:list<position>:
    |letters| = letterCount(⟨cage.expression : cage∈cages⟩)
    ∧ (distinct → allDifferent(letters))
    ∧ ∀cage∈cages: defined(cage.expression, letters) ∧ sum_D(cage.cells) = eval(cage.expression, letters)
drawing:
  - {each: cages, cage: item.cells, colour: "#222222", text: item.expression}
sketches:
  - 'cages [{"cells": {cells}, "expression": {"op": "*", "left": {"op": "number", "value": 3}, "right": {"op": "letter", "name": "N"}}}]'
example:
  board: {rows: 1, cols: 2, symbols: [1, 2, 3, 4, 5]}
  rule: |
    cage-expressions cages [{"cells":["r1c1","r1c2"],"expression":{"op":"*","left":{"op":"number","value":3},"right":{"op":"letter","name":"N"}}}]
  satisfies: 4 5
  breaks: 3 5
