"""The ways of answering an exercise on screen, by the exercise's form."""

from .base import Answer
from .boards import MoveList, OneMove, WholeGame
from .bundling import Grouping, Pairing
from .forms import Blanks, Steps, Ticks

ANSWERS: dict[str, type[Answer]] = {
    "move": OneMove,
    "moves": MoveList,
    "game": WholeGame,
    "marks": Ticks,
    "choice": Ticks,
    "order": Steps,
    "numbers": Blanks,
    "bundles": Grouping,
    "partners": Pairing,
}
