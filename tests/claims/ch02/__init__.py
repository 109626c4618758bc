"""Chapter 2 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("02-normal-distribution").tasks, on("answers/02-normal-distribution").tasks = 4 + 3, 3
