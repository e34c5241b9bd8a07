"""A game to play: the table, the players, the coach and the game's tools."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from ..engine.position import Position
from ..play.match import OPPONENTS, Match, Turn
from ..play.opponents import Computer, Player
from ..teaching import coach
from ..teaching.explain import Voice, move_words
from ..words.notation import count, listed
from .columns import columns
from .hosts import show
from .table import board_card, game_table
from .ui import (
    MAIN,
    Activity,
    Child,
    Effect,
    Fields,
    Node,
    button,
    flag,
    h,
    menu,
    says,
    submit,
    text_box,
    tools,
)

if TYPE_CHECKING:
    from .screen import Screen

ALL_TOOLS = ("hint", "undo", "review", "players", "columns", "code")
_OPPONENT_NAMES = {
    name: "A friend" if name == "friend" else f"{name.capitalize()} computer" for name in OPPONENTS
}
_OWN_PLAYER = "Your program"
_MOST_TOKENS = 3


def board(
    position: Position, opponent: str | Player = "perfect", first: str = "you", seed: int = 0
) -> "Screen":
    """A board to play on, in a notebook.

    opponent:  "friend", "easy", "medium", "perfect", or a function from a Position to a Move.
    first:     "you" or "computer".
    seed:      the same seed and the same moves give the same replies.
    """
    return show(Board(Match(position, opponent, first, seed), Voice.VALUES))


class Board(Activity):
    def __init__(
        self,
        match: Match,
        voice: Voice,
        offers: Collection[str] = ALL_TOOLS,
        on_finish: Callable[[Match], Effect | None] | None = None,
        show_columns: bool = False,
    ) -> None:
        self.match, self.voice, self.offers, self.on_finish = match, voice, offers, on_finish
        self.show_columns = show_columns
        self.own_player = match.opponent if callable(match.opponent) else None
        self._fresh()

    def preview(self) -> Sequence[str | Position]:
        return [self.match.position]

    def _fresh(self) -> None:
        """Forget whatever was said about the position before this one."""
        self.hints: list[coach.Hint] = []
        self.hints_shown = 0
        self.advice = self.fault = ""

    def _changing(self, change: Callable[[], object]) -> Callable[[], None]:
        def act() -> None:
            change()
            self._fresh()

        return act

    def _moved(self) -> Effect | None:
        self._fresh()
        if self.on_finish and self.match.position.winner is not None:
            return self.on_finish(self.match)
        return None

    def pick(self, heap: int, first: int, take: int) -> Effect | None:
        self.match.pick(heap, first, take)
        return self._moved()

    def reply(self) -> Effect | None:
        try:
            self.match.reply()
        except ValueError as error:
            self.fault = f"The player function could not move. {error}"
            return None
        return self._moved()

    def hint(self) -> None:
        self.hints = self.hints or coach.hints(self.match.position, self.voice)
        self.hints_shown += 1
        self.advice = self.hints[self.hints_shown - 1].text

    def review(self) -> None:
        found = coach.review(self.match, self.voice)
        self.advice = found.text
        if found.rewind_to is not None:
            self.match.rewind(found.rewind_to)
            self.advice += "\nThe board is back at that moment. Have another try!"

    def begin(self, start: Position) -> None:
        """A new game from other piles, between the same players."""
        self.match = self.match.rematch(start)
        self._fresh()

    def _resume(self, fields: Fields) -> None:
        self.match = self.match.resumed(fields.text("code"))
        self._fresh()

    def _told(self, turn: Turn) -> str:
        return f"{self.match.name(turn.before.to_move)} took {move_words(turn.before, turn.move)}."

    def _outcome(self, winner: int) -> str:
        name = self.match.name(winner)
        return "You win!" if name == "You" else f"{name} wins!"

    def _status(self) -> Node:
        match, position = self.match, self.match.position
        words = [self._told(match.turns[-1])] if match.turns else []
        if (
            match.computer_moved_last
            and isinstance(match.player, Computer)
            and match.player.guessed
        ):
            words.append("This game is too big to solve, so it is guessing.")
        if position.winner is not None:
            if any(position.heaps):
                words.append("No move is left.")
            words.append(self._outcome(position.winner))
        else:
            mover = match.name(position.to_move)
            words.append("Your turn." if mover == "You" else f"{mover}'s turn.")
        piles = h("span.nim-unseen", f" Piles: {listed(position.heaps)}.")
        return h("p.nim-status", " ".join(words), piles, role="status")

    def _player(self, player: int) -> Node:
        match, position = self.match, self.match.position
        to_move = position.winner is None and position.to_move == player
        face = "🤖" if not match.is_person(player) else "🦊" if player == match.you else "🐼"
        tokens = None
        if any(match.start.splits_left):
            tokens = _tokens(match.start.splits_left[player], position.splits_left[player])
        look = "span.nim-player" + ".nim-turn" * to_move
        return h(look, h("span", face, aria_hidden="true"), match.name(player), tokens)

    def _ending(self, winner: int) -> Child:
        cheer = self.match.is_person(winner)
        again = button("Play again", self._changing(self.match.restart))
        confetti = (h("i", style=f"--n:{n}") for n in range(18))
        return [
            h("div.nim-ending", h("strong", "🎉 " * cheer + self._outcome(winner)), again),
            cheer and h("div.nim-confetti", confetti, aria_hidden="true"),
        ]

    def _tools(self, can_pick: bool) -> Node:
        match, offers, change = self.match, self.offers, self._changing
        over = match.position.winner is not None
        more_hints = can_pick and (not self.hints or self.hints_shown < len(self.hints))
        hint_label = "Next hint" if self.hints and more_hints else "Hint"
        can_review = over and "review" in offers and bool(match.turns)
        return tools(
            can_review and button("Look back", self.review, look=MAIN),
            self.fault and button("Try again", self._fresh, look=MAIN),
            "hint" in offers
            and not over
            and button(hint_label, self.hint, enabled=more_hints, key="hint"),
            "undo" in offers
            and [
                button("Undo", change(match.undo), enabled=match.undo_point is not None),
                button("Redo", change(match.redo), enabled=bool(match.undone)),
            ],
            button("New game", change(match.restart)),
            "columns" in offers and self.voice >= Voice.BUNDLES and self._columns_switch(),
        )

    def _columns_switch(self) -> Node:
        def switch() -> None:
            self.show_columns = not self.show_columns

        label = "Bundles" if self.voice == Voice.BUNDLES else "Binary"
        return button(label, switch, aria_pressed=flag(self.show_columns))

    def _players_menus(self) -> Child:
        match = self.match
        opponents: dict[str, str | Player] = {label: key for key, label in _OPPONENT_NAMES.items()}
        if self.own_player:
            opponents[_OWN_PLAYER] = self.own_player
        current = next(label for label, other in opponents.items() if other == match.opponent)
        starters = {match.name(match.you): "you", match.name(1 - match.you): "computer"}

        def set_opponent(label: str) -> None:
            match.set_opponent(opponents[label])
            self._fresh()

        def set_starter(name: str) -> None:
            match.restart(starters[name])
            self._fresh()

        return [
            menu("Play against", opponents, current, set_opponent),
            menu("Who starts", starters, match.name(match.start.to_move), set_starter),
        ]

    def _record(self, code: str) -> Node:
        turns = [h("li", self._told(turn)) for turn in self.match.turns]
        moves = h("ol.nim-moves", turns, tabindex=0, aria_label="Moves so far")
        paste = text_box("Paste a game code", "code")
        return h(
            "details",
            h("summary", "Moves and game code"),
            h(
                "div.nim-stack",
                moves if turns else h("p.nim-quiet", "No moves yet."),
                h("copy", text=code, name="game code"),
                h("form.nim-tools", paste, submit("Open"), on=self._resume),
            ),
        )

    def view(self, extra: Child = None, wide: bool = False) -> Node:
        """`extra` stands beside the table. If it is `wide`, the controls move to make room."""
        match, position = self.match, self.match.position
        winner = position.winner
        can_pick = winner is None and not match.computer_to_move
        code = match.code if "code" in self.offers else None
        table = game_table(
            match.start,
            match.turns,
            self.pick if can_pick else None,
            reply=self.reply if match.computer_to_move and not self.fault else None,
            replied=match.computer_moved_last,
            hint=self.hints[self.hints_shown - 1] if self.hints else None,
            bundled=self.show_columns,
            finished=winner is not None,
            names_splits=False,  # the players' tokens show them
            ending=winner is not None and self._ending(winner),
        )
        players = h("div.nim-players", self._player(match.you), self._player(1 - match.you))
        controls: Child = [players, self._status(), self._tools(can_pick)]
        # Words come after the buttons, which would otherwise move under a finger.
        words: Child = [
            says(self.fault or self.advice, "wrong" if self.fault else ""),
            self.show_columns and columns(position, max(match.start.heaps), self.voice),
            extra,
        ]
        more = h(
            "div.nim-more.nim-tools",
            "players" in self.offers and self._players_menus(),
            code and self._record(code),
        )
        sides: list[Child] = (
            [[table, controls], [words, more]] if wide else [[table], [controls, words]]
        )
        whole = h("div.nim-play", (h("div.nim-stack", side) for side in sides))
        return board_card(whole, not wide and more, code=code)


def _tokens(given: float, left: float) -> Node:
    if given == math.inf:
        tokens, label = [h("span.nim-token", "✂∞")], "unlimited splits"
    else:
        label = f"{count(int(left), 'split')} left"
        tokens = [h("span.nim-token", f"✂{left}")]
        if 0 < given <= _MOST_TOKENS:
            tokens = [
                h("span.nim-token" + ".nim-spent" * (n >= left), "✂") for n in range(int(given))
            ]
    return h("span.nim-tokens", tokens, role="img", aria_label=label, title=label)
