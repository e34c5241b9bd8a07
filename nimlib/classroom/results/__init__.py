"""A class's results, from its hand-in codes."""
