"""A game to play: the table, the players, the coach and the game's tools."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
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
from .table import board_card, game_table, play_area
from .ui import (
    MAIN,
    Activity,
    Child,
    Effect,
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
_OPPONENTS = {
    "friend": "A friend",
    "easy": "Easy computer",
    "medium": "Medium computer",
    "perfect": "Perfect computer",
}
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
    """`on_finish` hears the move that ends a game, and `on_move` a person's other moves."""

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
        self.earlier: list[dict[str, Any]] = []  # games that were put away, for Undo
        self._forget_advice()

    def preview(self) -> Sequence[Any]:
        return [self.match.position]

    def save(self) -> dict[str, Any]:
        return super().save() | {"match": save_match(self.match)}

    def restore(self, saved: dict[str, Any]) -> None:
        self._bring_back(saved["match"])
        super().restore(saved)

    def _bring_back(self, saved: dict[str, Any]) -> None:
        self.match = restore_match(saved, self._declared, self.own_player)
        self._forget_advice()

    def _forget_advice(self) -> None:
        self._hints: list[coach.Hint] = []
        self.hints_shown = 0
        self.looked_back = self.fault = ""

    def _replace_game(self, change: Callable[[], Match | None]) -> None:
        """Every other game is started through here, so that Undo can bring this one back."""
        before, played = save_match(self.match), bool(self.match.turns)
        self.match = change() or self.match
        if played or before != save_match(self.match):
            self.earlier = [*self.earlier, before][-_EARLIER_GAMES:]
        self._forget_advice()

    def begin(self, start: Impartial) -> None:
        """A new game from other piles, between the same players."""
        self._replace_game(lambda: self.match.rematch(start))

    def new_game(self) -> None:
        self._replace_game(self.match.restart)

    def open_code(self, code: str) -> None:
        if not has_a_code(self.match.start):
            raise ValueError("Game codes are for Nim and MisNim+. Open it on the Play page.")
        self._replace_game(lambda: from_game_code(code, self.match.opponent))

    def _undo(self) -> None:
        if self.match.undo_point is None:
            self._bring_back(self.earlier[-1])
            self.earlier = self.earlier[:-1]
        else:
            self.match.undo()
        self._forget_advice()

    def _redo(self) -> None:
        self.match.redo()
        self._forget_advice()

    def _set_opponent(self, name: str) -> None:
        if self.match.position.winner is not None:
            self.new_game()  # a result belongs to those who played for it
        self.match.set_opponent(name if name in _OPPONENTS else self.own_player or name)
        self._forget_advice()

    def _moved(self, listener: Listener | None) -> Effect | None:
        self._forget_advice()
        listener = listener if self.match.position.winner is None else self.on_finish
        return listener(self.match) if listener else None

    def pick(self, move: Any, first: int | None = None) -> Effect | None:
        self.match.play(move, first)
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

    def _tools(self, can_pick: bool) -> Node:
        match, offers = self.match, self.offers
        over = match.position.winner is not None
        more_hints = can_pick and (not self.hints_shown or self.hints_shown < len(self.hints))
        hint = "Next hint" if self.hints_shown and more_hints else "Hint"
        brings_back = match.undo_point is None and bool(self.earlier)
        can_undo = brings_back or ("undo" in offers and match.undo_point is not None)
        return tools(
            over
            and "review" in offers
            and bool(match.turns)
            and button("Look back", self.review, look=MAIN, data_icon="🔍"),
            self.fault and button("Try again", self._forget_advice, look=MAIN),
            "hint" in offers
            and not over
            and button(hint, self._next_hint, enabled=more_hints, key="hint", data_icon="💡"),
            ("undo" in offers or brings_back)
            and button("Undo", self._undo, enabled=can_undo, data_icon="↩️"),
            "undo" in offers
            and (bool(match.undone) or not self.audience.young)
            and button("Redo", self._redo, enabled=bool(match.undone), data_icon="↪️"),
            button("New game", self.new_game, data_icon="🔄"),
            self._columns_switch(),
            self.audience.young and "hint" in offers and h("speak"),
        )

    def _columns_switch(self) -> Child:
        def switch() -> None:
            self.show_columns = not self.show_columns

        labels = {"bundles": "Bundles", "binary": "Binary", None: ""}
        label = (
            "Show the piles"
            if self.audience.piles
            else labels[self.audience.columns(self.match.start)]
        )
        is_offered = label and "columns" in self.offers
        return is_offered and button(label, switch, aria_pressed=flag(self.show_columns))

    def _players_menus(self) -> Child:
        match = self.match
        opponents = _OPPONENTS | ({"own": "Your program"} if self.own_player else {})
        current = "own" if callable(match.opponent) else match.opponent
        starters = {"you": match.name(match.you), "other": match.name(1 - match.you)}

        def set_starter(starter: str) -> None:
            self._replace_game(partial(self.match.set_starter, starter == "you"))

        return [
            menu("Play against", opponents, current, self._set_opponent),
            menu("Who starts", starters, "you" if match.you_start else "other", set_starter),
        ]

    def _record(self, code: str | None) -> Node:
        paste = h(
            "form.nim-tools",
            text_box("Paste a game code", "code"),
            submit("Open"),
            on=lambda fields: self.open_code(fields.text("code")),
        )
        sharing = code and [h("copy", text=code, name="game code"), paste]
        summary = h("summary", "Moves and game code" if code else "Moves")
        return h("details", summary, h("div.nim-stack", move_list(self.match), sharing))

    def view(
        self,
        extra: Child = None,
        *,
        words: Child = None,
        panel: Child = None,
        hint: coach.Hint | None = None,
    ) -> Node:
        """`extra` joins the controls, and `words` the coach's. A `panel` stands beside the table,
        and the controls move to make room. `hint` marks the table on another's behalf."""
        match, winner = self.match, self.match.position.winner
        can_pick = winner is None and not match.computer_to_move
        code = game_code(match) if has_a_code(match.start) and "code" in self.offers else None
        own_hint = self.hints[self.hints_shown - 1] if self.hints_shown else None
        look = self.show_columns and not self.audience.piles and self.audience.columns(match.start)
        table = game_table(
            match.start,
            match.turns,
            self.pick if can_pick else None,
            reply=self.reply if match.computer_to_move and not self.fault else None,
            replied=match.computer_moved_last,
            hint=own_hint or hint,
            bundled=bool(look),
            finished=winner is not None,
            names_splits=False,  # the players' tokens show them
            below=[
                self.show_columns
                and self.audience.piles
                and hidden_piles(match.position, self.audience.piles),
                winner is not None and ending(match, self.new_game),
            ],
        )
        by_link = code and match.computer is None and bool(match.turns) and h("share", code=code)
        controls: Child = [players(match), status(match), self._tools(can_pick), by_link, extra]
        # Words come after the buttons, which would otherwise move under a finger.
        advice = self.fault or self.looked_back or (own_hint.text if own_hint else "")
        words = [says(advice, "wrong" if self.fault else ""), words]
        more = h(
            "div.nim-more.nim-tools",
            "players" in self.offers and self._players_menus(),
            "code" in self.offers and self._record(code),
        )
        in_columns = look and columns(match.position, max(match.start.heaps), look)
        if panel:
            sides = (
                h("div.nim-stack", table, controls),
                h("div.nim-stack", words, in_columns, panel, more),
            )
            return board_card(h("div.nim-play", sides), code=code)
        return board_card(play_area(table, [controls, in_columns], words), more, code=code)
