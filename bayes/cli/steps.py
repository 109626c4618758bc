"""What the command does: read, fit, report and write."""

import warnings
from argparse import Namespace
from collections.abc import Callable

import numpy as np

from bayes._words import say
from bayes.cli import inputs, outputs, report
from bayes.cli.subsets import choose
from bayes.datasets import worked_example
from bayes.estimation import check_size, fit
from bayes.files.source import MAX_CELLS, Options, Source
from bayes.validation import leave_one_out

MAX_ENTRIES = 20_000_000  # of all the covariances, which then take 480 MB with their factors


def run(args: Namespace, doing: Callable[[str], None]) -> tuple[str, list[str]]:
    """Do everything, and return the report and any warnings."""
    with warnings.catch_warnings(action="ignore"):  # other libraries' are no use to the user
        return _run(args, doing)


def _run(args: Namespace, doing: Callable[[str], None]) -> tuple[str, list[str]]:
    texts = [*args.train, *args.test, args.label_file, args.test_label_file, args.loss]
    paths = [Source(text, Options()).path for text in texts if text]
    outputs.check({"--output": args.output, "--plot": args.plot, "--roc": args.roc}, paths)
    notices: list[str] = []
    sets = [choose(data, np.arange(len(data.X))) for data in worked_example()]
    if args.train:
        sets = inputs.samples(args, doing, notices)
    train, classes = sets[0], {str(label): label for label in np.unique(sets[0].y).tolist()}
    c, d = len(classes), train.X.shape[1]
    check_size(c, d, args.covariance, MAX_ENTRIES)
    if args.whole and c * (len(sets[-1].X) + d * d) > MAX_CELLS:
        raise ValueError(say("--whole prints at most {0:,} numbers. Use --output.", MAX_CELLS))
    if args.roc and (c != 2 or sets[-1].y is None):
        raise ValueError(say("--roc needs two classes (see --classes), and the true labels."))
    loss = inputs.loss(args, classes) if args.loss else None

    doing(say("fitting"))
    method = {k: getattr(args, k) for k in ("covariance", "ddof", "shrinkage")}
    method["priors"] = inputs.priors(args.priors, classes)
    model = fit(train.X, train.y, **method)
    method["progress"] = lambda share: doing(say("leaving one out, {0:.0%} done", share))
    folds = leave_one_out(train.X, train.y, loss=loss, **method) if args.leave_one_out else None
    doing(say("deciding"))
    text = report.report(model, sets, loss, folds, args)
    with outputs.drafts() as draft:
        if args.output:
            doing(say("writing {0}", args.output))
            outputs.decisions(model, sets[-1], loss, draft(args.output))
        if args.plot:
            doing(say("writing {0}", args.plot))
            notices += outputs.figure(model, sets, loss, draft(args.plot))
        if args.roc:
            notices += outputs.curve(model, sets[-1], draft(args.roc))
    return text, notices
