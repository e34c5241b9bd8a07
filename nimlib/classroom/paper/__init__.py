"""Worksheets, answer keys and rules cards."""
