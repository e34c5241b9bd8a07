"""Games, their moves, and who wins: formulas, Grundy values and search."""
