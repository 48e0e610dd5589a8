"""Errors and warnings, each with its place in the puzzle's text."""

import json
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A message, and where it points. Lines and columns count from 1."""

    message: str
    hint: str | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.line else ""
        text = place + self.message + (f" ({self.hint})" if self.hint else "")
        return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in text)


class Error(Exception):
    """A question went unanswered."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class PuzzleError(Error, ValueError):
    """The input is malformed, or past a limit."""


class OutOfTime(Error):
    """The timeout passed before there was anything to say."""


class PuzzleWarning(UserWarning):
    """Something that may be a rule was not read, or looks like a slip."""


def diagnostic_of(fields: Json) -> Diagnostic:
    return Diagnostic(fields["message"], *map(fields.get, ["hint", "file", "line", "column"]))


def error_of(sort: str, fields: Json | str) -> Error:
    kind = {"input": PuzzleError, "expired": OutOfTime}.get(sort, Error)
    return kind(diagnostic_of(json.loads(fields) if isinstance(fields, str) else fields))
