"""Chapter 8 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("08-error-rate").tasks, on("answers/08-error-rate").tasks = 3 + 3, 3
