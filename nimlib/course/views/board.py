"""A game to play: the table, the players, the coach and the game's tools."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ...games import Impartial
from ..play.match import Match
from ..play.opponents import Player
from ..play.records import from_game_code, game_code, has_a_code, restore_match, save_match
from ..teaching import coach
from ..teaching.audience import Audience
from .columns import columns, hidden_piles
from .hosts import show
from .scoreboard import ending, move_list, players, status
from .table import Table, board_card, play_area, rule_badges
from .ui import Activity, Child, Effect, Node, button, h, hint_button, menu, says, text_form, tools

if TYPE_CHECKING:
    from .screen import Screen

ALL_TOOLS = ("hint", "undo", "review", "players", "columns", "code")
_OPPONENTS = {
    "friend": "A friend",
    "easy": "Easy computer",
    "medium": "Medium computer",
    "perfect": "Perfect computer",
}
_COLUMN_LABELS: dict[str | None, str] = {"bundles": "Bundles", "binary": "Binary"}
_EARLIER_GAMES = 8
Listener = Callable[[Match], Effect | None]


def board(
    position: Impartial, opponent: str | Player = "perfect", first: str = "you", seed: int = 0
) -> "Screen":
    """A board to play any game on, in a notebook.

    opponent:  "friend", "easy", "medium", "perfect", or a function from the game to a move.
    first:     "you" or "computer".
    seed:      the same seed and the same moves give the same replies.
    """
    activity = Board(Match(position, opponent, first, seed), Audience.EXPERT)
    # A lesson says this once, at its top. This board may be alone in any notebook.
    activity.preview_note = "To play, choose Run ▸ Run All Cells."
    return show(activity)


class Board(Activity):
    """`on_finish` is called after a game's last move, and `on_move` after a person's others."""

    kept = ("hints_shown", "looked_back", "fault", "show_columns", "earlier")

    def __init__(
        self,
        match: Match,
        audience: Audience,
        offers: Collection[str] = ALL_TOOLS,
        on_finish: Listener | None = None,
        show_columns: bool = False,
        on_move: Listener | None = None,
    ) -> None:
        self.match = self._declared = match
        self.audience, self.offers, self.show_columns = audience, offers, show_columns
        self.on_finish, self.on_move = on_finish, on_move
        self.own_player = match.opponent if callable(match.opponent) else None
        self.earlier: list[dict[str, Any]] = []  # replaced games, for Undo
        self._forget_advice()

    def preview(self) -> Sequence[Any]:
        return [self.match.position]

    def save(self) -> dict[str, Any]:
        return super().save() | {"match": save_match(self.match)}

    def restore(self, saved: dict[str, Any]) -> None:
        self._restore_match(saved["match"])
        super().restore(saved)

    def _restore_match(self, saved: dict[str, Any]) -> None:
        self.match = restore_match(saved, self._declared, self.own_player)
        self._forget_advice()

    def _forget_advice(self) -> None:
        self._hints: list[coach.Hint] = []
        self.hints_shown = 0
        self.looked_back = self.fault = ""

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        """For a block that starts another game. Undo can then bring this one back."""
        before, was_played = save_match(self.match), bool(self.match.turns)
        yield
        if was_played or before != save_match(self.match):
            self.earlier = [*self.earlier, before][-_EARLIER_GAMES:]
        self._forget_advice()

    def begin(self, start: Impartial) -> None:
        """A new game from other piles, between the same players."""
        with self._undoable():
            self.match = self.match.rematch(start)

    def new_game(self) -> None:
        with self._undoable():
            self.match.restart()

    def open_code(self, code: str) -> None:
        if not has_a_code(self.match.start):
            raise ValueError("Game codes are for Nim and MisNim+. Open it on the Play page.")
        with self._undoable():
            self.match = from_game_code(code, self.match.opponent)

    def _undo(self) -> None:
        if self.match.undo_point is None:
            self._restore_match(self.earlier[-1])
            self.earlier = self.earlier[:-1]
        else:
            self.match.undo()
        self._forget_advice()

    def _redo(self) -> None:
        self.match.redo()
        self._forget_advice()

    def _set_opponent(self, name: str) -> None:
        if self.match.position.winner is not None:
            self.new_game()  # or the result would be credited to the new opponent
        self.match.set_opponent(name if name in _OPPONENTS else self.own_player or name)
        self._forget_advice()

    def _moved(self, listener: Listener | None) -> Effect | None:
        self._forget_advice()
        listener = listener if self.match.position.winner is None else self.on_finish
        return listener(self.match) if listener else None

    def pick(self, move: Any, first_picked: int | None = None) -> Effect | None:
        self.match.play(move, first_picked)
        return self._moved(self.on_move)

    def reply(self) -> Effect | None:
        try:
            self.match.reply()
        except ValueError as error:
            self.fault = f"The computer could not move. {error}"
            return None
        return self._moved(None)

    @property
    def hints(self) -> list[coach.Hint]:
        self._hints = self._hints or coach.hints(self.match.position, self.audience)
        return self._hints

    def _next_hint(self) -> None:
        self.hints_shown = min(self.hints_shown + 1, len(self.hints))
        self.looked_back = ""

    def review(self) -> None:
        found = coach.review(self.match, self.audience)
        self.looked_back = found.text
        if found.rewind_to is not None:
            self.match.rewind(found.rewind_to)
            self.looked_back += "\nThe board is back at that moment. Have another try!"

    def _tools(self) -> Node:
        match, offers, young = self.match, self.offers, self.audience.young
        is_over, buttons = match.position.winner is not None, []
        if is_over and match.turns and "review" in offers:
            buttons.append(button("Look back", self.review, primary=True, data_icon="🔍"))
        if self.fault:
            buttons.append(button("Try again", self._forget_advice, primary=True))
        if "hint" in offers and not is_over:
            shown = self.hints_shown
            has_more = not match.computer_to_move and (shown == 0 or shown < len(self.hints))
            buttons.append(hint_button(self._next_hint, shown, has_more))
        undoes_game = match.undo_point is None and bool(self.earlier)
        if "undo" in offers or undoes_game:
            can_undo = undoes_game or match.undo_point is not None
            buttons.append(button("Undo", self._undo, enabled=can_undo, data_icon="↩️"))
        if "undo" in offers and (match.undone or not young):
            buttons.append(button("Redo", self._redo, enabled=bool(match.undone), data_icon="↪️"))
        buttons.append(button("New game", self.new_game, data_icon="🔄"))
        if "columns" in offers and (label := self._columns_label()):
            buttons.append(button(label, self._toggle_columns, aria_pressed=self.show_columns))
        return tools(buttons, young and "hint" in offers and h("speak"))

    def _columns_label(self) -> str | None:
        if self.audience.piles:
            return "Show the piles"
        return _COLUMN_LABELS.get(self.audience.columns(self.match.start))

    def _toggle_columns(self) -> None:
        self.show_columns = not self.show_columns

    def _players_menus(self) -> Child:
        match = self.match
        opponents = _OPPONENTS | ({"own": "Your program"} if self.own_player else {})
        current = "own" if callable(match.opponent) else match.opponent
        starters = {"you": match.name(match.you), "other": match.name(1 - match.you)}

        def set_starter(starter: str) -> None:
            with self._undoable():
                self.match.set_starter(starter == "you")

        return [
            menu("Play against", opponents, current, self._set_opponent),
            menu("Who starts", starters, "you" if match.you_start else "other", set_starter),
        ]

    def _history(self, code: str | None) -> Node:
        paste = text_form("Paste a game code", "code", "Open", self.open_code)
        sharing = code and [h("copy", text=code, name="game code"), paste]
        summary = h("summary", "Moves and game code" if code else "Moves")
        return h("details", summary, h("div.nim-stack", move_list(self.match), sharing))

    def _table(self, hint: coach.Hint | None, bundled: bool) -> Node:
        match, below = self.match, list[Child]()
        is_over = match.position.winner is not None
        if self.show_columns and self.audience.piles:
            below.append(hidden_piles(match.position, self.audience.piles))
        if is_over:
            below.append(ending(match, self.new_game))
        table = Table(match, hint, bundled=bundled, below=below)
        table.above = rule_badges(match.start, with_splits=False)  # the players' tokens show those
        if is_over or self.fault:
            return table.as_picture()
        return table.for_reply(self.reply) if match.computer_to_move else table.for_move(self.pick)

    def view(
        self,
        controls: Child = None,
        *,
        messages: Child = None,
        panel: Child = None,
        hint: coach.Hint | None = None,
    ) -> Node:
        """An enclosing activity may add its own controls, messages and highlighted hint.

        A `panel` stands beside the table, and the controls then go under it.
        """
        match, offers = self.match, self.offers
        code = game_code(match) if has_a_code(match.start) and "code" in offers else None
        own_hint = self.hints[self.hints_shown - 1] if self.hints_shown else None
        mode = None
        if self.show_columns and not self.audience.piles:
            mode = self.audience.columns(match.start)
        table = self._table(own_hint or hint, bundled=mode is not None)
        in_columns = mode and columns(match.position, max(match.start.heaps), mode)
        by_link = code and match.computer is None and bool(match.turns) and h("share", code=code)
        controls = [players(match), status(match), self._tools(), by_link, controls]
        # Messages come after the buttons, which would otherwise move under a finger.
        advice = self.fault or self.looked_back or (own_hint.text if own_hint else "")
        messages = [says(advice, "wrong" if self.fault else ""), messages]
        menus = "players" in offers and self._players_menus()
        more = h("div.nim-more.nim-tools", menus, "code" in offers and self._history(code))
        if panel:
            left = h("div.nim-stack", table, controls)
            right = h("div.nim-stack", messages, in_columns, panel, more)
            return board_card(h("div.nim-play", left, right), code=code)
        return board_card(play_area(table, [controls, in_columns], messages), more, code=code)
