"""A class's results, from its hand-in and progress codes."""
