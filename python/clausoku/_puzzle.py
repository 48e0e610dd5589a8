"""A puzzle, and the questions about it. Each is one request to the native library."""

import json
import os
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import Literal
from warnings import warn

from . import _native
from ._cnf import Cnf
from ._faults import Diagnostic, Json, OutOfTime, PuzzleError, PuzzleWarning, diagnostic_of, error_of
from ._options import USUAL, Options
from ._results import (
    Candidates,
    Count,
    Explanation,
    Hardest,
    Ratings,
    Solution,
    Uniqueness,
    grid_of,
    solution_of,
    step_of,
)


def read(
    text: str | bytes, *, name: str = "puzzle", format: str | None = None, options: Options = USUAL
) -> Iterator["Puzzle | PuzzleError"]:
    """Each puzzle of a collection, or in its place what is wrong with it."""
    try:
        entries = _native.read(name, text.encode() if isinstance(text, str) else text, format)
    except _native.Fault as fault:
        raise error_of(*fault.args) from None
    for puzzle, problem in entries:
        yield Puzzle(puzzle, options) if puzzle else PuzzleError(diagnostic_of(json.loads(problem or "")))


class Puzzle:
    """A board, its givens and its clues. A `timeout` is in seconds, and Ctrl-C stops any query."""

    def __init__(self, native: _native.Puzzle, options: Options) -> None:
        """Use `parse`, `load` or a `Builder`."""
        self._native, self.options = native, options

    @staticmethod
    def parse(
        text: str | bytes, *, name: str = "puzzle", format: str | None = None, options: Options = USUAL
    ) -> "Puzzle":
        """Reads the one puzzle in a text or a link, in any format."""
        first, *others = read(text, name=name, format=format, options=options)
        if isinstance(first, PuzzleError):
            raise first
        if others:
            raise PuzzleError(Diagnostic(f"{name} holds several puzzles", "`clausoku.read` takes a collection"))
        return first

    @staticmethod
    def load(path: str | os.PathLike[str], *, format: str | None = None, options: Options = USUAL) -> "Puzzle":
        """The same for a file."""
        with open(path, "rb") as file:
            return Puzzle.parse(file.read(), name=os.fspath(path), format=format, options=options)

    def using(self, options: Options) -> "Puzzle":
        """The same puzzle under other options."""
        return Puzzle(self._native, options)

    @property
    def title(self) -> str | None:
        return self._native.title

    @property
    def setter(self) -> str | None:
        return self._native.setter

    def request(self, query: Json, *, picture: bool = False, timeout: float | None = None) -> Json:
        """The response to any query, as the command's JSON has it. A fault is its `error`, and is not raised."""
        return self._respond(query, picture, timeout)[0]

    def _respond(self, query: Json, picture: bool, timeout: float | None) -> tuple[Json, str | None]:
        session, ignores = self.options._session(), self.options.ignore_unknown
        text, sort = session.respond(self._native, json.dumps(query), picture, ignores, timeout)
        return json.loads(text), sort

    def _ask(self, query: Json, timeout: float | None, picture: bool = False) -> Json:
        response, sort = self._respond(query, picture, timeout)
        response["warnings"] = list(map(diagnostic_of, response["warnings"]))
        for warning in () if picture else response["warnings"]:
            warn(str(warning), PuzzleWarning, stacklevel=3)
        if sort:
            raise error_of(sort, response["error"])
        if "blanks" in response:
            raise PuzzleError(Diagnostic("a `?` has yet to be chosen", "`request` lists the numbers that fit"))
        return response

    def _picture(self, query: Json) -> str:
        return str(self._ask(query, None, picture=True)["svg"])

    def _solution(self, fields: Json) -> Solution:
        return solution_of(fields, self._native.shape[1], partial(self._picture_of, fields))

    def _picture_of(self, solution: Json) -> str:
        return self._picture({"type": "check", "answer": {"text": json.dumps(solution)}})

    def _decode(self, output: str) -> Solution:
        query = {"type": "decode", "output": {"name": "model", "text": output}}
        return self._solution(self._ask(query, None)["solutions"][0])

    def unique(self, *, timeout: float | None = None) -> Uniqueness:
        """Proves that there is one solution, or finds two. At the timeout the verdict is `unknown`."""
        response = self._ask({"type": "unique"}, timeout)
        solutions = list(map(self._solution, response["solutions"]))
        return Uniqueness(response["verdict"], solutions, response["notes"], response["warnings"])

    def solve(self, *, timeout: float | None = None) -> Solution | None:
        """Any one solution, or `None` if there is none."""
        response = self._ask({"type": "solve"}, timeout)
        if response.get("verdict") == "unknown":
            raise OutOfTime(Diagnostic("out of time"))
        return next(map(self._solution, response["solutions"]), None)

    def count(self, limit: int | None = None, *, timeout: float | None = None) -> Count:
        response = self._ask({"type": "count", "limit": limit}, timeout)
        return Count(response["count"], response["exact"], response["warnings"])

    def candidates(self, cap: int | None = None, *, timeout: float | None = None) -> Candidates | None:
        """`None` if there is no solution. With a `cap`, each digit's solutions are counted up to that."""
        response, columns = self._ask({"type": "candidates", "cap": cap}, timeout), self._native.shape[1]
        if response.get("verdict") == "none":
            return None
        counts, values, shading = map(response.get, ["counts", "values", "shading"])
        return Candidates(
            grid_of(response["candidates"], columns),
            counts and grid_of(counts, columns),
            values and grid_of([cell and list(map(Fraction, cell)) for cell in values], columns),
            shading and grid_of(shading, columns),
            response.get("unknowns", {}),
            response["warnings"],
            partial(self._picture, {"type": "candidates"}),
        )

    def explain(
        self,
        *,
        rules: Iterable[str] | None = None,
        max_length: int | None = None,
        hint: bool = False,
        known: Iterable[str] = (),
        fog: bool = False,
        timeout: float | None = None,
    ) -> Explanation:
        """The steps of a solution by logic, from what is `known`, such as `r1c1=5`. With `hint`, the next alone."""
        query = {"rules": None if rules is None else ",".join(words(rules)), "max_length": max_length, "fog": fog}
        try:
            response = self._ask({"type": "explain", "hint": hint, "known": words(known), **query}, timeout)
        except OutOfTime:
            return Explanation([], False, True, [], [])
        if response.get("verdict") == "none":
            raise PuzzleError(Diagnostic("a puzzle with no solution has no explanation"))
        steps, is_late = list(map(step_of, response["steps"])), response.get("verdict") == "unknown"
        return Explanation(steps, response["solved"], is_late, response.get("mistakes", []), response["warnings"])

    def rate(self, ratings: Iterable[str] = (), *, timeout: float | None = None) -> Ratings:
        """Without any `ratings`, the usual ones for the puzzle."""
        response = self._ask({"type": "rate", "ratings": (ratings := words(ratings))}, timeout)
        if "verdict" in response:
            raise PuzzleError(Diagnostic("only a unique puzzle can be rated"))
        names = ratings or [name for name in ("w", "b", "depth") if name in response]
        hardest = Hardest(**response["hardest"]) if response.get("hardest") else None
        return Ratings({name: response[name] for name in names}, hardest, response["warnings"])

    def cnf(self, *, uniqueness: bool = False, presolved: bool = False, timeout: float | None = None) -> Cnf:
        """With `uniqueness` one solution is forbidden, so that the clauses fail just if the puzzle is unique."""
        response = self._ask({"type": "export", "uniqueness": uniqueness, "presolved": presolved}, timeout)
        if "dimacs" not in response:
            raise PuzzleError(Diagnostic("there is no solution to forbid"))
        return Cnf(response["dimacs"], self._decode)

    def flatzinc(self, *, timeout: float | None = None) -> str:
        return str(self._ask({"type": "export", "to": "flatzinc"}, timeout)["text"])

    def convert(
        self, to: Literal["rules", "json", "sudokupad", "fpuzzles", "iss"], *, timeout: float | None = None
    ) -> str:
        return str(self._ask({"type": "convert", "to": to}, timeout)["text"])

    def svg(self) -> str:
        return self._picture({"type": "describe"})

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return f"<Puzzle {self._native.summary!r}>"

    def __reduce__(self) -> tuple[object, tuple[str, Options]]:
        response = self.request({"type": "convert", "to": "rules"})
        if "error" in response:
            raise error_of("input", response["error"])
        return restored, (response["text"], self.options)


def restored(text: str, options: Options) -> Puzzle:
    return Puzzle.parse(text, format="rules", options=options)


def words(items: Iterable[str]) -> list[str]:
    """One string is taken for its words, and not for its letters."""
    return items.replace(",", " ").split() if isinstance(items, str) else list(items)
