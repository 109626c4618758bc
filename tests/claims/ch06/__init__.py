"""Chapter 6 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("06-case-2").tasks, on("answers/06-case-2").tasks = 4 + 3, 3
