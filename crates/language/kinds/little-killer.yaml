version: 1
kind: little-killer
aliases: [diagonal-sum]
meaning: The digits along a diagonal, or any other list of cells, add up to the sum. They may repeat.
parameters:
  cells: path<cell>
  sum: number
  channel: {type: Channel, default: D, description: Whether digits or values are read.}
  repeats: {type: boolean, default: true, description: Lets what is added repeat.}
expects:
  - {test: '¬stopsShort(cells) ∨ |cells| = 2 ∧ orth(cells[0], cells[1]) ∨ |cells| = 1 ∧ |leaps(cells[0], 0, 1)| ≤ 2', asks: "its whole diagonal, as in `r1c1..r9c9`, and has only the start of one"}
maths: |
  sumOn(channel, cells) = sum ∧ (repeats ∨ differOn(channel, cells))
drawing:
  - {outside: cells, text: sum, if: "|cells| < 2 ∨ ¬orth(cells[0], cells[1])"}
  - {outside: cells, text: sum, colour: "#8a6d3b", if: "|cells| ≥ 2 ∧ orth(cells[0], cells[1])"}
example:
  board: {rows: 2, cols: 2, symbols: [1, 2, 3, 4]}
  rule: little-killer r1c1-r2c2 sum 6
  satisfies: |
    3 1
    2 3
  breaks: |
    3 1
    2 4
