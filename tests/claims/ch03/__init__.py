"""Chapter 3 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("03-worked-example").tasks, on("answers/03-worked-example").tasks = 3 + 3, 3
