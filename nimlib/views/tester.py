"""The conjecture tester: put a rule together, and meet the smallest position that breaks it."""

from collections.abc import Sequence

from ..engine.position import Position
from ..engine.solver import is_winning
from ..play.match import Match
from ..teaching.conjectures import CLUES, JOINS, Rule, clue, joined, try_rule
from ..teaching.exercises.base import refutation
from ..teaching.explain import Voice
from ..words.notation import dashed
from ..words.rules import rules_text
from .board import Board
from .ui import Activity, Fields, Node, h, menu, says, submit

_ALONE = "(nothing more)"
_FIRST_MISERE_LESSON = 8


class Tester(Activity):
    def __init__(
        self, lesson: int, games: Sequence[Position], pile_count: int | None, rule: str | Rule
    ) -> None:
        self.voice, self.games, self.pile_count = Voice.of_lesson(lesson), games, pile_count
        self.clues = [name for name, (since, _) in CLUES.items() if since <= lesson or name == rule]
        self.joins = [*JOINS][: None if lesson >= _FIRST_MISERE_LESSON else 2]
        self.rule, self.result = rule, ""
        self.game: Board | None = None
        if isinstance(rule, str):
            clue(rule)
        else:
            try:
                self._test(rule)
            except ValueError as error:
                self.result = str(error)

    def _scope(self) -> str:
        if len(self.games) == 1:
            return rules_text(self.games[0])
        return f"{len(self.games)} sets of rules: " + " / ".join(map(rules_text, self.games))

    def preview(self) -> Sequence[str | Position]:
        return [f"The rule tester. {self._scope()}", *filter(None, [self.result])]

    def _test(self, rule: Rule) -> None:
        trial = try_rule(rule, self.games, self.pile_count)
        found, self.game = trial.counterexample, None
        if found is None:
            piles = f"{self.pile_count} piles and " if self.pile_count else ""
            self.result = (
                f"No counterexample in {trial.checked:,} positions: every one with {piles}up to "
                f"{trial.most_counters} counters. That is evidence, but it is not a proof. "
                "A bigger position could still break the rule."
            )
            return
        name = "a lone pile of " * (len(found.heaps) == 1) + dashed(found.heaps)
        if is_winning(found):
            truth = f"The rule calls {name} a trap, but whoever starts can win."
        else:
            truth = f"The rule misses {name}, which is a trap."
        self.result = f"Broken! {truth} It is the smallest counterexample."
        if game := refutation(found):
            self.result += " Play it and see."
            self.game = Board(Match(found, "perfect", game.first), self.voice, ("undo",))

    def _submit(self, fields: Fields) -> None:
        first, join, second = map(fields.text, ("first", "join", "second"))
        self._test(clue(first) if second == _ALONE else joined(first, join, second))

    def view(self) -> Node:
        form = isinstance(self.rule, str) and h(
            "form.nim-rule.nim-tools",
            menu("A trap is when", self.clues, self.rule, name="first"),
            menu("Joined by", self.joins, self.joins[0], name="join"),
            menu("Second part", [_ALONE, *self.clues], _ALONE, name="second"),
            submit("Test it"),
            on=self._submit,
        )
        return h(
            "div.nim-tester.nim-card",
            h("p.nim-heading", "The rule tester"),
            h("p.nim-quiet", self._scope()),
            form,
            says(self.result, "wrong" if self.game else ""),
            self.game.view() if self.game else None,
        )
