"""Chapter 11 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("11-your-own-data").tasks, on("answers/11-your-own-data").tasks = 3 + 3, 3
