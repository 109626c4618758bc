"""With no argument, bring the catalogues up to date and list what is left to translate.

With a folder, write the Chinese book's sources into it.
"""

import sys
from pathlib import Path

from .edition import Edition


def update() -> None:
    catalogues = Edition().catalogues.values()
    elsewhere = {entry.msgid: entry.msgstr for one in catalogues for entry in one.file}
    for catalogue in catalogues:
        for entry in catalogue.update(elsewhere):
            print(f"Removed from {catalogue.name}, as unused:\n  {entry.msgid}\n  {entry.msgstr}")
    if faults := [fault for catalogue in catalogues for fault in catalogue.report()]:
        print(*faults, sep="\n")
        sys.exit(f'{len(faults)} to mend. See "Correct the Chinese" in CONTRIBUTING.md.')


if sys.argv[1:]:
    Edition().write(Path(sys.argv[1]))
else:
    update()
