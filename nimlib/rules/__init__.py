"""Positions, moves, presets and how they are written down."""
