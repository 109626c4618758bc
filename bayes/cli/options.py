"""What may be typed."""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from bayes._words import say


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, say("bayes: error: {0}. See `{1} --help`.", message, self.prog) + "\n")


def language(argv: Sequence[str] | None) -> str | None:
    """The language comes first, since the help and the complaints about options are in it."""
    first = _Parser(prog="bayes", add_help=False, allow_abbrev=False)
    first.add_argument("--language", choices=["en", "zh"])
    return str(first.parse_known_args(argv)[0].language or "") or None


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    own = {
        "usage: ": say("usage: "),
        "options": say("options"),
        "positional arguments": say("commands"),
        "show this help message and exit": say("show this help"),
        "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
        "expected one argument": say("it needs a value"),
        "the following arguments are required: %s": say("this is missing: {0}", "%s"),
        "invalid %(type)s value: %(value)r": say("{0} is not a fitting number", "%(value)r"),
        "invalid choice: %(value)r (choose from %(choices)s)": say(
            "invalid choice {0}; choose from {1}", "%(value)r", "%(choices)s"
        ),
    }
    # Otherwise argparse takes its words only from a compiled catalogue of the whole process.
    usual, vars(argparse)["_"] = vars(argparse)["_"], lambda text: own.get(text, text)
    try:
        args, unknown = parser().parse_known_args(argv)
    finally:
        vars(argparse)["_"] = usual
    if unknown and unknown[0].startswith("-"):
        parser().error(say("there is no option {0}", unknown[0]))
    if unknown:
        advice = say("Repeat --test for each file, and join a list with commas and no spaces")
        parser().error(say("{0!r} is left over. {1}", unknown[0], advice))
    if args.split is not None and (args.test or not 0 < args.split < 1 or args.seed < 0):
        parser().error(say("--split needs a share between 0 and 1, a --seed from 0, and no --test"))
    return args


def parser() -> argparse.ArgumentParser:
    """The commands and their options."""
    from bayes.estimation import MODELS  # slow to import, so it may be interrupted

    top = _Parser(prog="bayes", description=say("Bayes decisions with normal classes."))
    commands = top.add_subparsers(dest="command", required=True)
    example = commands.add_parser("example", help=say("run the book's worked example"))
    classify = commands.add_parser("classify", help=say("fit to training files, and decide"))
    example.allow_abbrev = classify.allow_abbrev = False
    example.set_defaults(train=[], test=[], features=None, encoding=None, decimal=None)
    example.set_defaults(label_file=None, test_label_file=None, split=None, roc=None)

    add, files = classify.add_argument_group(say("files")).add_argument, "[NAME=]FILE"
    add("train", nargs="+", metavar=files, help=say("one labelled file, or files of one class"))
    add("--test", action="append", default=[], metavar=files, help=say("samples to decide"))
    add("--label", metavar="COLUMN", help=say("the name or number of the labels' column"))
    add("--features", type=_list, metavar="A,B,5-9", help=say("the columns to use"))
    add("--label-file", metavar="FILE", help=say("the training labels, in a row or a column"))
    add("--test-label-file", metavar="FILE", help=say("the test labels, in a row or a column"))
    add("--classes", type=_list, metavar="A,B", help=say("use only these classes"))
    add("--split", type=float, metavar="X", help=say("test on this share of each class"))
    add("--seed", type=int, default=0, metavar="N", help=say("picks that share; 0 by default"))

    add = classify.add_argument_group(say("when a file can be read in two ways")).add_argument
    either = partial(add, action=argparse.BooleanOptionalAction)
    either("--samples-in-columns", help=say("each column of the training files is a sample"))
    either("--test-in-columns", help=say("each column of the test files is a sample"))
    either("--header", help=say("a doubtful first line is not a sample"))
    either("--footer", help=say("a doubtful last line is not a sample"))
    add("--test-features", type=_list, metavar="A,B,5-9", help=say("the test files' columns"))
    add("--encoding", metavar="NAME", help=say("the encoding of text files, such as big5"))
    add("--decimal", choices=[".", ","], help=say("the decimal mark"), metavar="MARK")
    add("--exact-labels", action="store_true", help=say("every label is a class, as it is typed"))
    add("--ignore-case", action="store_true", help=say("F and f are one class"))
    for command in (example, classify):
        add = command.add_argument_group(say("model")).add_argument
        add("--covariance", choices=MODELS, default="full", help=say("the default is full"))
        add("--ddof", type=int, choices=[0, 1], default=1, help=say("divide by N - 1 or by N"))
        add("--shrinkage", type=float, default=0.0, metavar="X", help=say("from 0 (default) to 1"))
        add("--priors", metavar="equal|A=0.9,B=0.1", help=say("by default, the classes' shares"))
        add("--loss", type=Path, metavar="FILE", help=say("decisions in rows, truths in columns"))
        add = command.add_argument_group(say("results")).add_argument
        add("--leave-one-out", action="store_true", help=say("decide each sample by the others"))
        add("--output", type=Path, metavar="FILE.csv", help=say("each decision and its posteriors"))
        add("--plot", type=Path, metavar="FILE.png", help=say("a figure; also .pdf, .svg or .jpg"))
        add("--whole", action="store_true", help=say("print long listings and matrices uncut"))
    add("--roc", type=Path, metavar="FILE.png", help=say("the ROC curve of two classes"))
    for command in (top, example, classify):
        command.add_argument("--language", choices=["en", "zh"], help="English / 中文")
    return top


def _list(text: str) -> list[str]:
    return re.split("[,，]", text) if text else []
