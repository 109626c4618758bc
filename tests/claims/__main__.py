"""`python -m tests.claims table` and `python -m tests.claims mutants [PAGE]`."""

import sys

from tests import claims
from tests.checker import table
from tests.checker.mutants import survey

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["table"]:
            table.PATH.write_text(table.whole(claims.checked()), encoding="utf-8")
        case ["mutants", *page] if len(page) < 2:
            survey.main(claims.checked, *page)
        case _:
            sys.exit(__doc__)
