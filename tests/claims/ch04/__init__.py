"""Chapter 4 and its answers, with the numbers of exercises and problems that are claimed."""

from tests.checker.page import on

on("04-normal-discriminant").tasks, on("answers/04-normal-discriminant").tasks = 3 + 3, 3
