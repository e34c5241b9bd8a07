"""The kinds of exercise. Each is given piles, and the engine works out the rest."""
