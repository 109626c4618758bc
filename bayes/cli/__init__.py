"""The commands `bayes example` and `bayes classify`: how they start, report progress and end."""

import io
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bayes import _words
from bayes._words import say
from bayes.cli.options import language, parse

PATIENCE = 5  # seconds between lines of progress


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            lacks_chinese = not "中".encode(stream.encoding, "ignore") and not stream.isatty()
            encoding = "utf-8" if lacks_chinese else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    before = _words.language
    try:
        _words.language = language(argv) or before
        args = parse(argv)
        from bayes.cli.steps import run  # slow to import, so it may be interrupted

        with _progress() as doing:
            text, warnings = run(args, doing)
        print(text, flush=True)
        for warning in warnings:
            print(say("bayes: warning: {0}", warning), file=sys.stderr)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print(say("bayes: interrupted."), file=sys.stderr)
        return 130
    except (ValueError, OSError, MemoryError) as error:
        reason = " ".join(str(error).split())
        if isinstance(error, MemoryError):
            reason = say("There is not enough memory. Use fewer samples, features or classes.")
        elif isinstance(error, OSError):
            reason = say("A file cannot be read or written. Is it open elsewhere? {0}", reason)
        print(say("bayes: error: {0}", reason), file=sys.stderr)
        return 1
    finally:
        _words.language = before
    return 0


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that is told of each step. The latest is printed every few seconds."""
    steps, done = [say("starting")], threading.Event()

    def watch() -> None:
        while not done.wait(PATIENCE):
            print(f"bayes: {steps[-1]} ...", file=sys.stderr, flush=True)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield steps.append
    finally:
        done.set()
