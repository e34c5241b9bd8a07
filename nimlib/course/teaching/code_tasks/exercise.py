"""A code task as an exercise: one of the course's, or an author's own."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache, cached_property, partial
from itertools import pairwise
from textwrap import dedent
from typing import Any

from ....notation import listed, quoted
from ...student import call_student
from ..audience import Audience
from ..exercises.base import Exercise, Feedback, Verdict, as_texts
from .bank import GIVEN, TASKS
from .referee import Case, Function, Result, call_text, equal, plain, try_cases, written
from .task import Task

_EXAMPLES = 2
_AUTHORS_HINTS = (
    "Work the examples out by hand, and write down each step that you take.",
    "Print what your function knows at each step. The first test that fails shows the printout.",
)


class CodeTask(Exercise):
    """Write `function`. The task is the name of one of the course's, or a reference function.

    With a reference, each of `cases` is a tuple of arguments, or one argument that is no tuple.
    Its docstring is the question, and its source is the solution unless `solution` is given.
    """

    form = "code"
    again = ""

    def __init__(
        self,
        task: str | Function,
        function: Function,
        *,
        cases: Iterable[Any] = (),
        hints: Sequence[str] = (),
        solution: str = "",
    ) -> None:
        if not callable(function):
            raise TypeError(
                f"Give the name of a function, with no brackets, not {quoted(function)}."
            )
        self.function, self._source = function, task
        self.function_name = written(function)
        if not isinstance(task, str):
            self.task = _authors_task(task, self.function_name, cases, hints, solution)
        elif cases or hints or solution:
            raise TypeError("The course's tasks have their own cases, hints and solution.")
        elif (name := task.replace("misere", "misère")) in TASKS:
            self.task = TASKS[name]
        else:
            raise ValueError(f"There is no task {quoted(task)}. Choose {listed(TASKS, 'or')}.")
        self.stock_question = self.task.question

    def __repr__(self) -> str:
        """Without the student's function, which changes from run to run."""
        return f"CodeTask({written(self._source)})"

    @property
    def identity(self) -> str:
        return repr(self)

    @cached_property
    def result(self) -> Result:
        return self._tried(self.function)

    def _tried(self, function: Function) -> Result:
        return try_cases(function, self.function_name, self.task.cases(), self.task.judge)

    @cached_property
    def examples(self) -> list[str]:
        """Calls, with their answers."""
        cases = [*self.task.cases()]
        shown = [case for case in cases if case.arguments in self.task.examples] or cases
        found = []
        for arguments, right in shown[:_EXAMPLES]:
            gives = "could give" if len(right) > 1 else "gives"
            found.append(f"{call_text(self.function_name, arguments)} {gives} {written(right[0])}")
        return found

    def working(self) -> Function:
        """The student's function once it passes, and until then the worked solution."""
        if self.result.feedback.verdict is Verdict.RIGHT:
            return self.function
        print(f"Your {self.function_name} has not passed yet, so a stand-in does its job.")
        return self._source if callable(self._source) else _worked_solutions()[self.task.solution]

    def check(self, answer: Function, audience: Audience) -> Feedback:
        return self._tried(answer).feedback

    def hints(self, audience: Audience | None = None) -> tuple[str, str]:
        return self.task.hints

    def solution(self, audience: Audience | None = None) -> str:
        return self.task.solution or "\n".join(self.examples)


@cache
def _worked_solutions() -> dict[str, Function]:
    """By their text. They share their names, as they do in the lessons."""
    names: dict[str, Any] = {}
    exec(GIVEN, names)
    found = {}
    for task in TASKS.values():
        exec(task.solution, names)
        found[task.solution] = names[task.solution.partition("def ")[2].partition("(")[0]]
    return found


def _authors_task(
    reference: Function, name: str, cases: Iterable[Any], hints: Sequence[str], solution: str
) -> Task:
    if not callable(reference):
        raise TypeError(f"A task is a name or a reference function, not {quoted(reference)}.")
    if isinstance(cases, str) or not isinstance(cases, Iterable) or not (cases := [*cases]):
        raise ValueError("Give some cases to try, like cases=[0, 1, 7] or cases=[(3, 4), (5, 5)].")
    own = as_texts([hints] if isinstance(hints, str) else hints, "hints", 0, 2)
    first, second = [*_AUTHORS_HINTS[: 2 - len(own)], *own]
    question = " ".join((reference.__doc__ or f"Write the function {name}.").split())
    source = dedent(solution).strip() or _source_of(reference, name)
    tests = partial(_authors_cases, reference, cases)
    return Task(question, (first, second), source, tests, judge=equal)


def _source_of(function: Function, name: str) -> str:
    """Under the name that the student is asked to write."""
    import inspect  # slow to load, and only an author's task needs it
    import tokenize

    try:
        lines = dedent(inspect.getsource(function)).strip().splitlines(keepends=True)
    except (OSError, TypeError):  # a built-in has none
        return ""
    own = written(function)
    if name.isidentifier() and any(line.startswith(f"def {own}(") for line in lines):
        tokens = pairwise(tokenize.generate_tokens(iter(lines).__next__))
        uses = [
            word.start for before, word in tokens if word.string == own and before.string != "."
        ]
        for row, column in reversed(uses):
            line = lines[row - 1]
            lines[row - 1] = line[:column] + name + line[column + len(own) :]
    return "".join(lines)


def _authors_cases(reference: Function, cases: list[Any]) -> Iterator[Case]:
    calls = [case if type(case) is tuple else (case,) for case in cases]
    has_answers = False
    for arguments in sorted(calls, key=lambda call: (len(text := call_text("", call)), text)):
        try:
            right = call_student(lambda given: _whole(reference(*given)), deepcopy(arguments))
        except ValueError as error:
            call = call_text(written(reference), arguments)
            raise ValueError(f"This task's reference fails on {call}. {error}") from error
        has_answers |= right is not None
        yield Case(arguments, [plain(right)])
    if not has_answers:
        raise ValueError(
            f"This task's reference, {written(reference)}, returns nothing for every case. Only "
            "what a function returns is checked, and not what it prints or changes."
        )


def _whole(answer: Any) -> Any:
    return [*answer] if isinstance(answer, Iterator) else answer
