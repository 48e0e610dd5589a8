"""Puzzles made in code, by way of the JSON form."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from ._faults import Json
from ._options import USUAL, Options
from ._puzzle import Puzzle
from ._results import Cell, name_of


@dataclass(frozen=True)
class Formula:
    """An argument that is worked out, such as `Formula("D(r1c1) + 1")`."""

    text: str


def plain(value: object) -> object:
    match value:
        case Formula(text):
            return {"$formula": text}
        case Fraction():
            return value.numerator if value.denominator == 1 else str(value)
        case tuple((int(row), int(column))):
            return name_of((row, column))
        case Mapping():
            return {plain(key): plain(item) for key, item in value.items()}
        case Iterable() if not isinstance(value, str):
            return list(map(plain, value))
    return value


def plain_arguments(arguments: Mapping[str, object]) -> dict[str, object]:
    return {name.removesuffix("_"): plain(value) for name, value in arguments.items()}


class Builder:
    """Each method gives the builder back. A cell is `"r1c2"` or the tuple `(1, 2)`, so give two numbers as a list."""

    def __init__(self, rows: int, columns: int, symbols: Iterable[int]) -> None:
        """A rectangle in which digits may repeat until a clue says otherwise."""
        board = {"rows": rows, "cols": columns, "symbols": list(symbols)}
        self._data: Json = {"clausoku": 1, "board": board, "givens": {}, "unknowns": [], "clues": []}

    @staticmethod
    def sudoku(size: int = 9) -> "Builder":
        """A square with the digits from 1, which differ in each row, column and box."""
        builder = Builder(size, size, ()).clue("sudoku", size=size)
        del builder._data["board"]
        return builder

    def title(self, title: str, setter: str | None = None) -> "Builder":
        self._data |= {"title": title} | ({"setter": setter} if setter else {})
        return self

    def givens(self, digits: Mapping[str, int] | Mapping[tuple[int, int], int]) -> "Builder":
        self._data["givens"] |= plain(digits)
        return self

    def clue(
        self,
        kind: str,
        cells: str | Iterable[Cell] = (),
        /,
        *keywords: str,
        label: str | None = None,
        **arguments: object,
    ) -> "Builder":
        """As a rule line has it: `clue("cage", "r1c1..r1c3", total=7)`, `clue("kropki", "r1c1-r1c2", "white")`."""
        named = plain_arguments(arguments)
        conditions = {word: named.pop(word) for word in ["if", "unless"] if word in named}
        return self._add(kind=kind, cells=plain(cells), keywords=keywords, args=named, label=label, **conditions)

    def rule(self, formula: str, *, label: str | None = None) -> "Builder":
        return self._add(rule=formula, label=label)

    def unknown(self, name: str, type: str, *, witness: bool = False, **arguments: object) -> "Builder":
        """As in `unknown("Hot", "set<cell>")` and `unknown("P", "path", from_="r1c1")`."""
        has_kind = arguments or type in ["path", "loop", "partition"]
        shape = {"kind": type, "args": plain_arguments(arguments)} if has_kind else {"type": type}
        self._data["unknowns"].append({"name": name, "witness": witness, **shape})
        return self

    def value(self, formula: str) -> "Builder":
        """What the cell `c` counts as."""
        self._data["value"] = {"cell": "c", "formula": formula}
        return self

    def _add(self, **fields: object) -> "Builder":
        self._data["clues"].append({key: value for key, value in fields.items() if value or value == ""})
        return self

    def build(self, options: Options = USUAL) -> Puzzle:
        return Puzzle.parse(json.dumps(self._data), name="built", format="json", options=options)
