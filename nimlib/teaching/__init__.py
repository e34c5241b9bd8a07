"""Matches, opponents, the coach and every checker. Nothing here needs a widget."""
