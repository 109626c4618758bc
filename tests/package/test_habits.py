"""Random tables, saved with random habits, give the clean result or a stop that leads to it."""

import random

import numpy as np
import pytest

from tests.package.settle import read, readings

pytestmark = pytest.mark.usefixtures("run")  # for its folder
LABELS = [["A", "B", "C"], ["男", "女", "童"], [1, 2, 3], [-1, 1, 0], ["red wine", "rosé", "white"]]


class Student:
    """Saves one experiment's files, mostly in one way."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        pick = self.random.choice
        self.d, self.digits = pick([1, 2, 2, 3, 4]), pick([0, 1, 2])
        self.gap = pick([",", ",", ", ", ";", "\t", " ", "  ", "，", "|"])
        self.classes = pick(LABELS[: 4 if self.gap.isspace() else 5])[: pick([2, 3])]
        self.comma = self.gap in ";\t" and pick([False, True])
        self.header = pick(["", "", "words", "words", "中文", "pandas", "comment"])
        self.named = self.header in ("words", "中文")
        self.id = pick(["", "", "Id", "No", "序号"]) if self.named else pick(["", "", "", "bare"])
        self.per_class = pick([False, False, True])
        self.first = (self.named or isinstance(self.classes[0], str)) and pick([False, False, True])
        self.matlab = pick(["", "", "", ";", "["]) if self.gap in (" ", ",") else ""
        self.habits = {h for h in ("title", "size", "footer", "blank", "case") if self.chance(0.2)}

    def chance(self, p):
        return self.random.random() < p

    def samples(self):
        rng = np.random.default_rng(self.random.getrandbits(32))
        y = np.repeat(self.classes, rng.integers(6, 12, size=len(self.classes)))
        return rng.normal(400, 90, size=(len(y), self.d)).round(self.digits), y

    def number(self, value):
        text = f"{value:.{self.digits}f}"
        return text.replace(".", ",") if self.comma else text

    def save(self, name, X, y, start=1, order=slice(None)):
        def line(number, cells, label):
            cells = list(cells)[order]
            cells = cells if y is None else [label, *cells] if self.first else [*cells, label]
            return self.gap.join(map(str, [number, *cells] if self.id else cells))

        labels = [""] * len(X) if y is None else list(map(str, y))
        if "case" in self.habits:
            labels[-1] = labels[-1].swapcase().replace("1", "+1").replace("-+", "-")
        lines = [line(n, map(self.number, x), k) for n, (x, k) in enumerate(zip(X, labels), start)]
        if "footer" in self.habits and not self.matlab and self.chance(0.7):
            word = "" if y is None else self.random.choice(["Total", "合计"])
            lines.append(line(len(X) + start, map(self.number, X.sum(axis=0)), word))
        if "blank" in self.habits:
            lines.insert(2, "")
        if self.matlab and not self.header:
            lines = [f"{text};" if text else "" for text in lines]
            lines = ["A=[", *lines, "];"] if self.matlab == "[" else lines
        width = self.d + bool(self.id) + (y is not None)
        if self.named:
            stem, label = ("x", "class") if self.header == "words" else ("特征", "类别")
            lines.insert(0, line(self.id, (f"{stem}{k}" for k in range(self.d)), label))
        elif self.header == "comment":
            lines.insert(0, "# " + line("n", (f"x{k}" for k in range(self.d)), "kind"))
        elif self.header == "pandas" and width > 1:
            lines.insert(0, self.gap.join(map(str, range(width))))
        elif "size" in self.habits and not self.matlab and not self.id:
            lines.insert(0, self.gap.join(map(str, [len(X), self.d][:width])))
        if "title" in self.habits:
            lines.insert(0, "Measurements" if width > 1 or self.named else "# Measurements")
        text = self.random.choice(["\n", "\r\n"]).join(lines) + self.random.choice(["", "\n"])
        with open(name, "wb") as file:
            file.write(text.encode(self.random.choice(["utf-8", "utf-8-sig", "gb18030", "utf-16"])))
        return name

    def experiment(self):
        """The command's words, and the samples that were saved."""
        (X, y), (T, truth) = self.samples(), self.samples()
        if self.per_class:
            words = [
                f" {k}=" + self.save(f"{n}.txt", X[y == k], None)
                for n, k in enumerate(self.classes)
            ]
        else:
            words = [self.save("train.csv", X, y)]
        truth = truth if self.chance(0.6) and not (self.per_class and self.first) else None
        order = slice(None, None, -1 if self.named and self.chance(0.5) else 1)
        test = self.save("test.csv", T, truth, len(X) + 1, order)
        clean = [(X.tolist(), y.tolist()), (T.tolist(), None if truth is None else truth.tolist())]
        return [*words, "--test", test], clean


@pytest.mark.parametrize("seeds", np.arange(150).reshape(6, -1).tolist(), ids=min)
def test_the_clean_result_or_a_stop_whose_option_gives_it(seeds):
    for seed in seeds:
        words, clean = Student(seed).experiment()
        if not any(found == clean for _, found in readings(*words)):
            assert read(*words) == clean, seed
