"""Proves variant Sudoku unique, counts its solutions, explains it, and compiles it to CNF.

>>> import clausoku
>>> clausoku.Puzzle.parse("sudoku 4x4").count().count
288
"""

from ._building import Builder, Formula
from ._cnf import Cnf
from ._faults import Diagnostic, Error, OutOfTime, PuzzleError, PuzzleWarning
from ._native import VERSION
from ._options import Options
from ._puzzle import Puzzle, read
from ._results import Candidates, Count, Explanation, Hardest, Ratings, Reason, Solution, Step, Uniqueness
from ._sampling import Sample, sample

__version__ = VERSION
__all__ = [
    "Builder",
    "Candidates",
    "Cnf",
    "Count",
    "Diagnostic",
    "Error",
    "Explanation",
    "Formula",
    "Hardest",
    "Options",
    "OutOfTime",
    "Puzzle",
    "PuzzleError",
    "PuzzleWarning",
    "Ratings",
    "Reason",
    "Sample",
    "Solution",
    "Step",
    "Uniqueness",
    "read",
    "sample",
]
