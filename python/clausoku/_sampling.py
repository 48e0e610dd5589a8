"""Minimal classics at random."""

from dataclasses import dataclass
from typing import Literal

from . import _native
from ._faults import error_of


@dataclass(frozen=True, slots=True)
class Sample:
    """A puzzle on one line. Its `weight` makes a controlled-bias sample stand for all minimal puzzles."""

    puzzle: str
    clues: int
    attempts: int
    weight: float | None


def sample(
    method: Literal["bottom-up", "top-down", "controlled-bias"],
    count: int = 1,
    *,
    size: int = 9,
    seed: int = 0,
    timeout: float | None = None,
) -> list[Sample]:
    """As `generate --method` gives them. The timeout is for each."""
    try:
        return [Sample(*fields) for fields in _native.sample(method, count, size, seed, timeout)]
    except _native.Fault as fault:
        raise error_of(*fault.args) from None
