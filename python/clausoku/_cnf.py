"""A puzzle's clauses, as PySAT takes them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ._results import Cell, Solution, name_of


@dataclass(frozen=True)
class Cnf:
    """It iterates over its clauses, so it can be a solver's `bootstrap_with`."""

    dimacs: str = field(repr=False)
    _decode: Callable[[str], Solution] = field(repr=False, compare=False)

    def _comments(self, start: str) -> Iterator[str]:
        return (line[len(start) :] for line in self.dimacs.split("\n") if line.startswith(start))

    @cached_property
    def clauses(self) -> list[list[int]]:
        lines = (line for line in self.dimacs.split("\n") if line and line[0] not in "cp")
        return [list(map(int, line.split()[:-1])) for line in lines]

    @property
    def variables(self) -> int:
        return int(self.dimacs.split(maxsplit=3)[2])

    @cached_property
    def shown(self) -> list[int]:
        """The variables on which solutions differ. Block and count over these alone."""
        return list(map(int, next(self._comments("c p show ")).split()[:-1]))

    @cached_property
    def map(self) -> dict[tuple[str, str, str], int]:
        """The literal for a name, a key and a value, such as `("D", "r1c1", "5")`."""
        entries = (line.split() for line in self._comments("c map "))
        return {(name, key, value): int(literal) for name, key, value, literal in entries}

    @cached_property
    def origins(self) -> list[tuple[str, int, range]]:
        """For each run of clauses, the label of its clue, its line, and its places in `clauses`."""
        runs = (line.split(maxsplit=3) for line in self._comments("c clue "))
        return [("".join(label), int(line), range(int(first) - 1, int(last))) for first, last, line, *label in runs]

    def literal(self, cell: Cell, digit: int) -> int:
        """It is true just where the cell has the digit."""
        return self.map["D", name_of(cell), str(digit)]

    def decode(self, model: Iterable[int]) -> Solution:
        """The solution in a solver's model, once the judge has accepted it."""
        return self._decode(f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n")

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return len(self.clauses)

    def __repr__(self) -> str:
        return f"<Cnf of {self.variables} variables and {len(self)} clauses>"
