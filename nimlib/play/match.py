"""One game between two players: its history, undo and redo, and its game code."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from ..engine.position import IllegalMoveError, Move, Position
from ..words.notation import listed, quoted
from . import codes
from .opponents import LEVELS, Computer, Player, move_from

MAX_PILES = 26
MAX_COUNTERS = 300
OPPONENTS = ("friend", *LEVELS)  # game codes store a place in this list, so only append


class Turn(NamedTuple):
    before: Position
    move: Move
    first_picked: int  # which of the pile's counters went, so the others stay where they were
    after: Position


def fits_a_board(position: Position) -> bool:
    return len(position.heaps) <= MAX_PILES and sum(position.heaps) <= MAX_COUNTERS


def taken_counters(position: Position, move: Move) -> range:
    """Which of its pile's counters a move is shown to take: the last ones, unless it splits."""
    first = move.left or position.heaps[move.heap] - move.take
    return range(first, first + move.take)


def picked_move(position: Position, heap: int, first: int, take: int) -> Move:
    """The move made by picking a run of counters: a split if it is inside and one is allowed."""
    position.play(Move(heap, take))
    beyond = position.heaps[heap] - first - take
    if first < 0 or beyond < 0:
        raise IllegalMoveError("Pick counters that are still in the pile.")
    return Move(heap, take, first if beyond and position.splits_left[position.to_move] else 0)


def playable(position: Position) -> Position:
    if not isinstance(position, Position):
        raise TypeError(
            f"A board needs a position, like Position([3, 4, 5]), not {quoted(position)}."
        )
    if not fits_a_board(position):
        raise ValueError(
            f"That is too big for a board, which holds {MAX_PILES} piles "
            f"and {MAX_COUNTERS} counters in all."
        )
    return position


class Match:
    def __init__(
        self, start: Position, opponent: str | Player = "perfect", first: str = "you", seed: int = 0
    ) -> None:
        self.start = playable(start)
        if not any(start.heaps):
            raise ValueError("A board needs some counters. Try piles of 3, 4 and 5.")
        self.chance = Random(seed)
        self.set_opponent(opponent)
        self.restart(first)

    def set_opponent(self, opponent: str | Player) -> None:
        if isinstance(opponent, str):
            opponent = opponent.strip().lower()
        if not callable(opponent) and opponent not in OPPONENTS:
            choices = listed([*map(repr, OPPONENTS), "a function from a position to a move"], "or")
            raise ValueError(f"The opponent must be {choices}, not {quoted(opponent)}.")
        self.opponent = opponent
        self.player: Player | None = None
        if callable(opponent):
            self.player = opponent
        elif opponent != "friend":
            self.player = Computer(opponent, self.chance)

    def restart(self, first: str | None = None) -> None:
        if first is not None:
            if first not in ("you", "computer", "friend"):
                raise ValueError(
                    f'first must be "you", "computer" or "friend", not {quoted(first)}.'
                )
            self.you = self.start.to_move if first == "you" else 1 - self.start.to_move
        self.turns: list[Turn] = []
        self.undone: list[Turn] = []

    def rematch(self, start: Position) -> "Match":
        first = "you" if self.you == self.start.to_move else "computer"
        return Match(start, self.opponent, first, self.chance.getrandbits(32))

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.start

    @property
    def computer_to_move(self) -> bool:
        return self.position.winner is None and not self.is_person(self.position.to_move)

    @property
    def computer_moved_last(self) -> bool:
        return bool(self.turns) and not self.is_person(self.turns[-1].before.to_move)

    def is_person(self, player: int) -> bool:
        return self.player is None or player == self.you

    def name(self, player: int) -> str:
        if self.player is None:
            return "Player 1" if player == self.you else "Player 2"
        return "You" if player == self.you else "Computer"

    def pick(self, heap: int, first: int, take: int) -> None:
        self.play(picked_move(self.position, heap, first, take), first)

    def play(self, move: Move, first_picked: int | None = None) -> None:
        before = self.position
        after = before.play(move)
        if first_picked is None:
            first_picked = taken_counters(before, move).start
        self.turns.append(Turn(before, move, first_picked, after))
        self.undone.clear()

    def reply(self) -> None:
        """Let the computer move. If its function fails, the game is left as it was."""
        if self.player and self.computer_to_move:
            self.play(move_from(self.player, self.position))

    def rewind(self, turns: int) -> None:
        while len(self.turns) > turns:
            self.undone.append(self.turns.pop())

    @property
    def undo_point(self) -> int | None:
        """Where Undo goes: to the last move that a person made."""
        own = (n for n, turn in enumerate(self.turns) if self.is_person(turn.before.to_move))
        return max(own, default=None)

    def undo(self) -> None:
        if self.undo_point is not None:
            self.rewind(self.undo_point)

    def redo(self) -> None:
        while self.undone:
            self.turns.append(self.undone.pop())
            if not self.computer_to_move:
                break

    @property
    def code(self) -> str:
        start, take = self.start, self.start.take or ()
        numbers = [
            start.misere + 2 * start.to_move + 4 * self.you,
            0 if callable(self.opponent) else 1 + OPPONENTS.index(self.opponent),
            *(0 if splits == math.inf else int(splits) + 1 for splits in start.splits_left),
            *(len(take), *take),
            *(len(start.heaps), *start.heaps),
        ]
        for before, move, first, _ in self.turns:
            # A pick is its first counter, counted across all piles, and how many it takes.
            numbers += [sum(before.heaps[: move.heap]) + first, move.take]
        return codes.write_code("G", codes.pack(numbers))

    def resumed(self, code: str) -> "Match":
        """The match in a game code. A code cannot carry a function: this one's opponent stays."""
        numbers = iter(codes.unpack(codes.read_code("G", code)))
        try:
            return self._replay(numbers)
        except (ValueError, IndexError, StopIteration) as error:
            raise ValueError("That code does not describe a game that can be played.") from error

    def _replay(self, numbers: Iterator[int]) -> "Match":
        flags, opponent = next(numbers), next(numbers)
        splits = [n - 1 if n else math.inf for n in (next(numbers), next(numbers))]
        take = list(islice(numbers, next(numbers))) or None
        heaps = list(islice(numbers, next(numbers)))
        start = Position(heaps, bool(flags & 1), take, splits, to_move=flags >> 1 & 1)
        first = "you" if flags >> 2 & 1 == start.to_move else "computer"
        against = OPPONENTS[opponent - 1] if opponent else self.opponent
        match = Match(start, against, first, self.chance.getrandbits(32))
        for counter in numbers:
            heap = 0
            while counter >= match.position.heaps[heap]:
                counter -= match.position.heaps[heap]
                heap += 1
            match.pick(heap, counter, next(numbers))
        return match
