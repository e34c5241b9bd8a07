"""Exercises that are answered with a Python function."""

from .exercise import CodeTask

__all__ = ["CodeTask"]
