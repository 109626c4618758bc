"""Chapter 9 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("09-costs").tasks, on("answers/09-costs").tasks = 3 + 4, 4
