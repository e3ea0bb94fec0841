"""Judges a scenario's expectations on the frames of a run.

Python's parser reads the conditions, whose grammar is nearly a subset of Python's. A value is a
NumPy array with one row for each frame. Anything that is not implemented here is refused, and
`followspec run` has already checked the names and types.
"""

import ast
import functools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from errors import UnsupportedError
from scenario import Scenario, Table, component_index
from simulation import Frame

# Unlike the simulator's `==`, this one has a tolerance: PhysX leaves a resting body slightly off.
EQUALITY_TOLERANCE = 1e-4


class Verdict(NamedTuple):
    held: bool
    text: str


def judge(scenario: Scenario, expectation: Table, frames: list[Frame]) -> Verdict:
    text = " ".join(expectation["that"].split())
    condition = _parse(text, list(scenario.followers))
    evaluator = _Evaluator(frames)
    judged = _judged_frames(scenario, expectation, len(frames))
    with np.errstate(all="ignore"):
        holds = evaluator.evaluate(condition)
        premises = list(evaluator.premises(condition, judged & holds))

    if expectation.get("eventually"):
        if not holds[judged].any():
            return Verdict(False, f"FAILED on every frame: {text}")
    elif not holds[judged].all():
        failed = np.argmax(judged & ~holds)
        # A found play expects its condition on one frame, which PhysX may reach a little off.
        note = ""
        if judged.sum() == 1 and holds.any():
            held = np.flatnonzero(holds)
            note = f" (but holds on frame {held[np.argmin(abs(held - failed))] + 1})"
        return Verdict(False, f"FAILED on frame {failed + 1}{note}: {text}")
    if not all(premise.any() for premise in premises):
        return Verdict(False, f"FAILED, since a premise never holds: {text}")
    return Verdict(True, f"held: {text}")


def _judged_frames(scenario: Scenario, expectation: Table, count: int) -> np.ndarray:
    """A mask of the frames on which the expectation is judged."""
    numbers = np.arange(1, count + 1)
    if not expectation.keys() & {"at", "from", "until"} and not expectation.get("eventually"):
        return numbers == count
    start = expectation.get("at", expectation.get("from", 0))
    end = expectation.get("at", expectation.get("until", scenario.seconds))
    first, last = (min(scenario.frame_at(seconds), count) for seconds in (start, end))
    return (first <= numbers) & (numbers <= last)


def _parse(text: str, follower_names: list[str]) -> ast.expr:
    for name in follower_names:
        if f"{name}." in text and not name.isidentifier():
            raise UnsupportedError(f"the name `{name}` in a condition")
    source = re.sub(r"\bfired ?\( ?([\w.-]+) ?\)", r'fired("\1")', text)
    # A conditional expression has the precedence and the associativity of `implies`.
    source = re.sub(r"\bimplies\b", " if implies else ", source)
    try:
        return ast.parse(source, mode="eval").body
    except SyntaxError as error:
        raise UnsupportedError(f"the syntax of `{text}`") from error


def _equal(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    is_close = np.isclose(a, b, rtol=0, atol=EQUALITY_TOLERANCE)
    return is_close.all(axis=1) if is_close.ndim == 2 else is_close


def _flat(vectors: np.ndarray) -> np.ndarray:
    return np.stack([vectors[:, 0], np.zeros_like(vectors[:, 0]), vectors[:, -1]], axis=1)


def _as_values(rows: list) -> np.ndarray:
    """Numbers are in single precision, as in the simulator."""
    values = np.array(rows)
    return values if values.dtype == bool else values.astype(np.float32)


OPERATORS: dict[type[ast.AST], Callable[..., np.ndarray]] = {
    ast.USub: np.negative,
    # Transposing lets each frame's number scale that frame's vector.
    ast.Mult: lambda a, b: (a.T * b.T).T,
    ast.Div: lambda a, b: (a.T / b.T).T,
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: _equal,
    ast.NotEq: lambda a, b: ~_equal(a, b),
    ast.Not: np.logical_not,
    ast.And: lambda *flags: np.all(flags, axis=0),
    ast.Or: lambda *flags: np.any(flags, axis=0),
}
FUNCTIONS: dict[str, Callable[..., np.ndarray]] = {
    "abs": np.abs,
    # As in Unity's `Mathf`, the result is the second number if either is NaN.
    "min": lambda *numbers: functools.reduce(lambda a, b: np.where(a < b, a, b), numbers),
    "max": lambda *numbers: functools.reduce(lambda a, b: np.where(a > b, a, b), numbers),
    "length": lambda vectors: np.linalg.norm(vectors, axis=1),
    "flat": _flat,
    "finite": lambda values: np.isfinite(values).reshape(len(values), -1).all(axis=1),
    "previous": lambda values: np.concatenate([values[:1], values[:-1]]),
}


class _Evaluator:
    def __init__(self, frames: list[Frame]) -> None:
        self.frames = frames

    def evaluate(self, node: ast.expr) -> np.ndarray:
        bodies = self.frames[0]
        match node:
            case ast.Constant(int() | float() as number):
                return _as_values([number] * len(self.frames))
            case ast.Name("true" | "false" as word):
                return _as_values([word == "true"] * len(self.frames))
            case ast.List(components):
                return np.stack([self.evaluate(component) for component in components], axis=1)
            case ast.IfExp(ast.Name("implies"), premise, conclusion):
                return ~self.evaluate(premise) | self.evaluate(conclusion)
            case ast.BoolOp(operator, operands):
                return OPERATORS[type(operator)](*map(self.evaluate, operands))
            case ast.UnaryOp(operator, operand) if type(operator) in OPERATORS:
                return OPERATORS[type(operator)](self.evaluate(operand))
            case ast.BinOp(a, operator, b) | ast.Compare(a, [operator], [b]) if (
                type(operator) in OPERATORS
            ):
                return OPERATORS[type(operator)](self.evaluate(a), self.evaluate(b))
            case ast.Call(ast.Name("fired"), [ast.Constant(rule)]):
                return self._count_firings(rule, [name for name in bodies if name != "leader"])
            case ast.Call(ast.Attribute(ast.Name(name), "fired"), [ast.Constant(rule)]):
                return self._count_firings(rule, [name])
            case ast.Call(ast.Name(function), arguments) if function in FUNCTIONS:
                return FUNCTIONS[function](*map(self.evaluate, arguments))
            case ast.Attribute(ast.Name(name), field) if field in bodies.get(name, {}):
                return _as_values([frame[name][field] for frame in self.frames])
            case ast.Attribute(vector, "x" | "y" | "z" as axis):
                vectors = self.evaluate(vector)
                return vectors[:, component_index(axis, vectors.shape[1])]
        raise UnsupportedError(f"`{ast.unparse(node)}` in a condition")

    def premises(self, node: ast.expr, mask: np.ndarray) -> Iterator[np.ndarray]:
        """For each premise, as docs/properties.md defines them, where in `mask` it is met."""
        match node:
            case ast.BoolOp(ast.And(), clauses):
                for clause in clauses:
                    yield from self.premises(clause, mask)
            case ast.IfExp(_, premise, conclusion):
                met = mask & self.evaluate(premise)
                yield met
                yield from self.premises(conclusion, met)

    def _count_firings(self, rule: str, names: list[str]) -> np.ndarray:
        counts = [sum(frame[name]["fired"][rule] for name in names) for frame in self.frames]
        return _as_values(counts)
