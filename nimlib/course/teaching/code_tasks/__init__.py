"""Exercises that are answered with a Python function."""
