"""Reading and writing piles, moves and counts as text."""
