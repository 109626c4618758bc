"""Damage the pages in small ways, and count how often the checks notice. `make mutants` runs it.

Only a check that finds a wrong value counts. That a quotation no longer matches, or that the
checker cannot read a mutant, would also fail the tests, but is no sign of understanding.
"""

from typing import NamedTuple


class Outcome(NamedTuple):
    kind: str  # of what was damaged
    fate: str  # caught, survived, refused as unreadable, or harmless: proved to mean the same
    damage: str
