"""Chapter 7 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("07-case-3").tasks, on("answers/07-case-3").tasks = 3 + 3, 3
