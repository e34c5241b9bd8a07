"""Exercises that are answered with a Python function."""

from .bank import TASKS
from .exercise import CodeTask, check_code

__all__ = ["TASKS", "CodeTask", "check_code"]
