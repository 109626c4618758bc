"""Chapter 10 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("10-estimated-parameters").tasks, on("answers/10-estimated-parameters").tasks = 3 + 3, 3
