"""A notebook's code as statements, and which of them another depends on.

That is judged by names alone, which is quick, and enough to list a lesson's exercises.
"""

from __future__ import annotations

import ast
import builtins
import dis
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from keyword import iskeyword
from types import CodeType

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ALWAYS_BIND = (*_DEFINITIONS, ast.Assign, ast.Import, ast.ImportFrom)
_IMMUTABLE = {"Game", "Lesson", "PileGame", "Position", "octal", "preset"}
_HARMLESS = {"display", *dir(builtins)} - {"exec", "filter", "map", "next", "setattr"}
_STATELESS = sys.stdlib_module_names - {"random"} | {"IPython", "ipywidgets", "nimlib"}
# These give names whose calls alter nothing that they are given.
_SHOWING = re.compile(r"(from|import) (nimlib|matplotlib|math)\b|[\w, ()]+ = plt\.")


@dataclass(frozen=True)
class Statement:
    index: int
    cell: int
    node: ast.stmt
    is_last: bool
    lab_only: bool
    where: str  # such as "Cell 3 of 06_nim_sum.ipynb"

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.node)

    @cached_property
    def code(self) -> CodeType:
        try:
            return compile(ast.Module([self.node], []), self.where, "exec", dont_inherit=True)
        except SyntaxError as fault:  # it parses, but is out of place, like a stray `return`
            return compile(f"raise SyntaxError({fault.msg!r})", "<cell>", "exec")

    @cached_property
    def binds(self) -> set[str]:
        return _names(self.code, "STORE_NAME", "DELETE_NAME")

    @cached_property
    def reads(self) -> set[str]:
        """Its functions' global names too."""
        own = {self.node.target} if isinstance(self.node, ast.For) else set()
        counters = {n.id for target in own for n in ast.walk(target) if isinstance(n, ast.Name)}
        names = _names(self.code, "LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL") - counters
        return names | _stateful_modules(self.node)


def _root(node: ast.expr) -> str:
    """The name that a.b[0].c() starts with. A literal's methods are as harmless as its type."""
    while isinstance(node, (ast.Subscript, ast.Attribute, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else "str"


def _names(code: CodeType, *operations: str) -> set[str]:
    return {name for operation, name in _uses(code) if operation in operations}


@lru_cache(maxsize=256)
def _uses(code: CodeType) -> set[tuple[str, str]]:
    inner = (_uses(each) for each in code.co_consts if isinstance(each, CodeType))
    named = (op for op in dis.get_instructions(code) if op.opcode in dis.hasname)
    return {(op.opname, op.argval) for op in named}.union(*inner)


def _only_looks(statement: Statement, harmless: set[str]) -> bool:
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(function) if _root(function) not in harmless:
                return False
            case ast.keyword("key", ast.Name() | ast.Attribute() as function):  # it gets called
                if _root(function) not in harmless:
                    return False
            case ast.AugAssign() | ast.Delete():
                return False
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                return False
    return True


def _stateful_modules(node: ast.AST) -> set[str]:
    """The imported modules that may remember what is done with them, such as an author's own."""
    if not isinstance(node, (ast.Import, ast.ImportFrom)):
        return set()
    module = getattr(node, "module", None)
    tops = {(module or alias.name).partition(".")[0] for alias in node.names}
    return {f"module {top}" for top in tops - _STATELESS}


def _lessons(statements: Iterable[Statement]) -> set[str]:
    return {name for s in statements if "Lesson" in s.reads for name in s.binds}


def _is_immutable(node: ast.AST, lessons: set[str]) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom():
            return not _stateful_modules(node)
        case ast.Assign(_, value):
            return _is_immutable(value, lessons)
        case ast.Tuple(parts):
            return all(_is_immutable(part, lessons) for part in parts)
        case ast.BinOp(left, _, right):
            return _is_immutable(left, lessons) and _is_immutable(right, lessons)
        case ast.Call(ast.Name(maker) | ast.Attribute(ast.Name(maker))):
            return maker in _IMMUTABLE | lessons
    return isinstance(node, (ast.Constant, ast.Lambda, *_DEFINITIONS))


def _alterations(statements: Sequence[Statement]) -> list[set[str]]:
    """What each statement may alter in place: unless it only looks, all that it can reach."""
    lessons = _lessons(statements)
    assigned_by_calls = {name for s in statements for name in _names(s.code, "STORE_GLOBAL")}
    harmless = _HARMLESS | lessons
    made_from: dict[str, set[str]] = {}  # for each immutable name, such as a function's
    aliases: dict[str, set[str]] = {}  # for each mutable name, those that may share some of it
    found = []
    for statement in statements:
        node, binds, reached = statement.node, statement.binds, set(statement.reads)
        while more := {n for name in reached for n in made_from.get(name, ())} - reached:
            reached |= more
        mutable = (reached & assigned_by_calls).union(*(aliases.get(n, ()) for n in reached))
        only_looks = isinstance(node, _DEFINITIONS) or _only_looks(statement, harmless)
        found.append(set() if only_looks else mutable)
        harmless -= binds - lessons
        if not isinstance(node, _DEFINITIONS) and _SHOWING.match(statement.source):
            harmless |= binds
        elif _is_immutable(node, lessons):
            made_from |= dict.fromkeys(binds - lessons, statement.reads)
            aliases = {name: shared for name, shared in aliases.items() if name not in binds}
        else:
            shared = mutable | binds | _stateful_modules(node)
            aliases |= dict.fromkeys(shared, shared)
    return found


def needed(statements: Sequence[Statement], wanted: Iterable[Statement]) -> list[Statement]:
    """The wanted statements and those that they depend on, in order: a backward slice by names."""
    altered = _alterations(statements)
    chosen: set[int] = set()
    asked: set[tuple[str, int]] = set()
    waiting = [(statement, statement.index) for statement in wanted]
    while waiting:
        statement, used_at = waiting.pop()
        chosen.add(statement.index)
        # A function looks its names up when it is called, and not when it is defined.
        at = used_at if isinstance(statement.node, _DEFINITIONS) else statement.index
        for name in {name for name in statement.reads if (name, at) not in asked}:
            asked.add((name, at))
            for earlier in reversed(statements[:at]):
                match earlier.node:
                    case ast.ImportFrom(names=[ast.alias("*")]):
                        chosen.add(earlier.index)
                binds = name in earlier.code.co_names and name in earlier.binds
                if binds or name in altered[earlier.index]:
                    waiting.append((earlier, at))
                    if binds and isinstance(earlier.node, _ALWAYS_BIND):
                        break
    return [statements[index] for index in sorted(chosen)]


def setting_exercises(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Those that use .exercise or hand the lesson on, perhaps by way of a function."""
    lessons, setters = _lessons(statements), {"exercise"}

    def sets(node: ast.AST) -> bool:
        match node:
            case ast.Attribute(_, name) | ast.Name(name) if name in setters:
                return True
            case ast.Call(_, arguments, named):
                given = [*arguments, *(keyword.value for keyword in named)]
                return any(getattr(argument, "id", "") in lessons for argument in given)
        return False

    for statement in statements:
        if any(map(sets, ast.walk(statement.node))):
            if isinstance(statement.node, (*_DEFINITIONS, ast.Assign)):
                setters |= statement.binds
            if not isinstance(statement.node, _DEFINITIONS):
                yield statement


def parsed(source: str) -> list[ast.stmt]:
    """What is Python in a cell. A magic or a slip costs only the statement that it is in."""
    with suppress(SyntaxError, ValueError):
        return ast.parse(source).body
    if re.match(r"\s*%%(?!time\b|capture\b)", source):  # in another language
        return []
    source = re.sub(r"(?m)^( *)%time +", r"\1", source)
    lines = re.sub(r"(?m)^( *)(?:%%?|!)[\w./].*", r"\1pass", source).split("\n")
    edges = [n for n, line in enumerate(lines) if not n or re.match(r"[^\s#)\]}]", line)]
    edges.append(len(lines))
    body: list[ast.stmt] = []
    while len(edges) > 1:
        for end in reversed(edges[1:]):
            text = "\n" * edges[0] + "\n".join(lines[edges[0] : end])
            try:
                body += ast.parse(text).body
                break
            except (SyntaxError, ValueError) as fault:
                reason = str(fault.args[0])
        else:
            body += _failing(text.lstrip(), reason)
        edges = edges[edges.index(end) :]
    return body


def _failing(text: str, reason: str) -> list[ast.stmt]:
    """Stands for what is not Python, so that it is an error only if an exercise needs it."""
    roles = ["pass", *["lesson.exercise()"] * (".exercise(" in text)]
    if (bound := re.match(r"def (\w+)|(\w+) *=", text)) and (name := bound[1] or bound[2]):
        roles += [f"{name} = None"] * (name.isidentifier() and not iskeyword(name))
    return ast.parse(f"if __name__: raise SyntaxError({reason!r})\nelse: {'; '.join(roles)}").body
