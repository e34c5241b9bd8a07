"""Who wins, and how: formulas, Grundy values and one search."""
