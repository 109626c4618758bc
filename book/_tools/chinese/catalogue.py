"""One gettext .po file, and the passages that were asked of it.

polib reads and writes it: Babel's reader would lose a fuzzy entry's previous English.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import polib

from . import compare
from .glossary import Glossary

UNTRANSLATED = " 〔未译〕"
HEADER = {
    "Language": "zh_CN",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


class Catalogue:
    def __init__(self, root: Path, name: str, glossary: Glossary) -> None:
        self.name, self.path, self.glossary = name, root / name, glossary
        text = self.path.read_text(encoding="utf-8-sig") if self.path.exists() else ""
        try:
            self.file = polib.pofile(text, wrapwidth=0)  # a passage is one line, for short diffs
        except OSError as error:
            raise SystemExit(f"{name}: {error}") from None
        self.entries = {entry.msgid: entry for entry in self.file if not entry.obsolete}
        self.needed: dict[str, None] = {}  # an ordered set

    def faults(self, english: str) -> list[str]:
        entry = self.entries.get(english)
        if entry is None or not entry.msgstr:
            return ["it is missing"]
        if entry.fuzzy:
            return ["it is fuzzy: check it against the English, and then remove that flag"]
        if entry.msgstr == english:
            return []
        chinese = entry.msgstr
        return [*compare.faults(english, chinese), *self.glossary.faults(english, chinese)]

    def string(self, english: str) -> str:
        """The Chinese if it is in order, and else the English. A mark could break code."""
        self.needed[english] = None
        return english if self.faults(english) else self.entries[english].msgstr

    def passage(self, english: str) -> str:
        """The Chinese if it is in order, and else the English with a mark behind it."""
        self.needed[english] = None
        return english + UNTRANSLATED if self.faults(english) else self.entries[english].msgstr

    def report(self) -> Iterator[str]:
        for english in self.needed:
            chinese = self.entries[english].msgstr if english in self.entries else ""
            for fault in self.faults(english):
                yield f"{self.name}: {fault}\n  {english}\n  {chinese}"

    def update(self, elsewhere: dict[str, str]) -> list[polib.POEntry]:
        """Save an entry for each passage, in order, and return the translations left over.

        A changed passage inherits the nearest unused translation, and a new one takes what
        another file has for it. Both are fuzzy until someone has looked at them.
        """
        unused = {e.msgid: e for e in self.file if e.msgid not in self.needed and e.msgstr}
        current = []
        for english in self.needed:
            if english in self.entries:
                entry = self.entries[english]
            elif elsewhere.get(english):
                entry = polib.POEntry(msgid=english, msgstr=elsewhere[english], flags=["fuzzy"])
            elif near := get_close_matches(english, unused, n=1):
                entry = unused.pop(near[0])
                if not (entry.fuzzy and entry.previous_msgid):
                    entry.previous_msgid = entry.msgid
                entry.msgid, entry.obsolete = english, False
                entry.flags = [] if entry.previous_msgid == english else ["fuzzy"]  # [] if undone
            else:
                entry = polib.POEntry(msgid=english)
            if not entry.fuzzy:
                entry.previous_msgid = None
            current.append(entry)
        self.file[:] = current
        self.entries = {entry.msgid: entry for entry in current}
        self.file.metadata |= HEADER
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(str(self.file), encoding="utf-8", newline="\n")
        return list(unused.values())
