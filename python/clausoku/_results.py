"""What the queries give. Cells are named as in `r1c1`, and a grid is a list of rows with `None` where there is no cell."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeVar

from ._faults import Diagnostic, Json

T = TypeVar("T")
Cell = str | tuple[int, int]
Grid = list[list[T | None]]
Verdict = Literal["unique", "multiple", "none", "unknown"]


def grid_of(places: list[T | None], columns: int) -> Grid[T]:
    return [places[start : start + columns] for start in range(0, len(places), columns)]


def name_of(cell: Cell) -> str:
    return cell.lower() if isinstance(cell, str) else f"r{cell[0]}c{cell[1]}"


def entry_of(grid: Grid[T], cell: Cell) -> T:
    try:
        row, column = (int(number) - 1 for number in name_of(cell).removeprefix("r").split("c"))
        entry = grid[row][column] if min(row, column) >= 0 else None
    except (ValueError, IndexError):
        entry = None
    if entry is None:
        raise KeyError(cell)
    return entry


@dataclass(slots=True)
class Solution:
    """An answer that the judge has accepted. `solution["r1c1"]` is a digit."""

    digits: Grid[int]
    values: Grid[Fraction] | None
    shading: Grid[bool] | None
    unknowns: dict[str, Any]
    _draw: Callable[[], str] = field(repr=False, compare=False)

    def __getitem__(self, cell: Cell) -> int:
        return entry_of(self.digits, cell)

    def __str__(self) -> str:
        words = [["." if digit is None else str(digit) for digit in row] for row in self.digits]
        width = max(len(word) for row in words for word in row)
        return "\n".join(" ".join(word.rjust(width) for word in row) for row in words)

    def _repr_svg_(self) -> str:
        return self._draw()


def solution_of(fields: Json, columns: int, draw: Callable[[], str]) -> Solution:
    values, shading = fields.get("values"), fields.get("shading")
    return Solution(
        grid_of(fields["digits"], columns),
        values and grid_of([value and Fraction(value) for value in values], columns),
        shading and grid_of(shading, columns),
        fields.get("unknowns", {}),
        draw,
    )


@dataclass(slots=True)
class Uniqueness:
    """A verdict, and the one solution or two that differ. It is true only if the verdict is `unique`."""

    verdict: Verdict
    solutions: list[Solution]
    notes: list[str]
    warnings: list[Diagnostic]

    def __bool__(self) -> bool:
        return self.verdict == "unique"

    def _repr_html_(self) -> str:
        return f"<p><b>{self.verdict}</b></p>" + "".join(solution._repr_svg_() for solution in self.solutions)


@dataclass(slots=True)
class Count:
    """A number of solutions. Unless it is `exact`, a limit or the timeout stopped the count."""

    count: int
    exact: bool
    warnings: list[Diagnostic]


@dataclass(slots=True)
class Candidates:
    """What each cell takes in some solution. `candidates["r1c1"]` is its digits."""

    digits: Grid[list[int]]
    counts: Grid[list[int]] | None
    values: Grid[list[Fraction]] | None
    shading: Grid[list[bool]] | None
    unknowns: dict[str, Any]
    warnings: list[Diagnostic]
    _draw: Callable[[], str] = field(repr=False, compare=False)

    def __getitem__(self, cell: Cell) -> list[int]:
        return entry_of(self.digits, cell)

    def _repr_svg_(self) -> str:
        return self._draw()


@dataclass(slots=True)
class Reason:
    """A house, or a clue with its place among the puzzle's."""

    label: str
    clue: int | None
    cells: list[str]


@dataclass(slots=True)
class Step:
    """One deduction. Its facts are stated as in `r1c1=5` and `r1c1<>5`.

    `words` has its notation. `look`, `why` and `sentence` are the stages of a hint.
    """

    rule: str
    name: str
    notation: str
    reasons: list[Reason]
    placements: list[str]
    eliminations: list[str]
    cleared: list[str]
    words: str
    look: str
    cells: list[str]
    why: str
    sentence: str

    def __str__(self) -> str:
        return self.sentence


def step_of(fields: Json) -> Step:
    own = {name: fields[name] for name in Step.__dataclass_fields__}
    own["reasons"] = [Reason(**reason) for reason in fields["reasons"]]
    return Step(**own)


@dataclass(slots=True)
class Explanation:
    """The steps in order. If some of what was `known` is wrong, there are `mistakes` instead."""

    steps: list[Step]
    solved: bool
    out_of_time: bool
    mistakes: list[str]
    warnings: list[Diagnostic]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1))


@dataclass(slots=True)
class Hardest:
    """The first step that needs as many sets and conditions as the rating `b`, and the cells filled before it."""

    length: int
    filled: int
    cells: list[str]
    sentence: str


@dataclass(slots=True, eq=False)
class Ratings(Mapping[str, int | None]):
    """Each rating by its name. It is `None` if no length is enough."""

    _values: dict[str, int | None]
    hardest: Hardest | None
    warnings: list[Diagnostic]

    def __getitem__(self, rating: str) -> int | None:
        return self._values[rating]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Ratings({self._values})"
