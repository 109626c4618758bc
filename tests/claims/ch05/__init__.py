"""Chapter 5 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("05-case-1").tasks, on("answers/05-case-1").tasks = 3 + 3, 3
