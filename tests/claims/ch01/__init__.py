"""Chapter 1 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("01-minimum-error").tasks, on("answers/01-minimum-error").tasks = 3 + 3, 3
