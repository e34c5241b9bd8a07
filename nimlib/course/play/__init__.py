"""Matches, opponents, the learning machine and game codes."""
