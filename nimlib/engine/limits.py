"""How much thinking one question may take, so that none can hang a kernel or fill its memory."""

SEARCH_PILES = 1_000
SEARCH_PILE = 100_000
SEARCH_POSITIONS = 200_000
SEARCH_MOVES = 2_000_000
GRUNDY_STEPS = 30_000_000
WINNING_MOVES = 200_000


class TooBigError(ValueError):
    """The question is past one of the limits above."""


def too_big_to_search() -> TooBigError:
    return TooBigError(
        f"This game is too big to search. My limits are {SEARCH_PILES:,} piles of "
        f"{SEARCH_PILE:,}, and looking at {SEARCH_POSITIONS:,} positions or {SEARCH_MOVES:,} "
        "moves. Try fewer or smaller piles."
    )
