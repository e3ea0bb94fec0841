"""Reads a scenario as docs/scenarios.md defines it, and refuses what this tool cannot run.

Validation is left to `followspec run`. Supported keys are listed here, so that a key which is
later added to the format is refused, and not ignored.
"""

import math
import tomllib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

import followspec
from errors import UnsupportedError

Table = dict[str, Any]

ROOT_KEYS = {
    *("format", "title", "seconds", "fps", "reading", "with", "without", "floor"),
    *("world", "camera", "leader", "follower", "box", "act", "expect", "vary", "play"),
}
WORLD_KEYS = {
    *("pause", "minipause", "inevent", "message", "overridefollower", "stealth", "closemove"),
    "followerylimit",
}
CAMERA_KEYS = {"yaw", "pitch"}
LEADER_KEYS = {
    *("position", "velocity", "flip", "animid", "speed", "air_jumps", "flight_time", "push"),
    *("kinematic", "forceclosemove", "parented", "switchcooldown"),
}
BOX_KEYS = {"name", "min", "max", "velocity"}
ACT_KEYS = {"name", "at", "frame", "warp", "set", "ability", "switch", "walk", "jump"}
EXPECT_KEYS = {"that", "at", "frame", "from", "until", "eventually"}

CHOMPY = 169
CHARACTERS = {
    "vi": (0, "party"),
    "kabbu": (1, "party"),
    "leif": (2, "party"),
    "chompy": (CHOMPY, "temp"),
}


class Scenario:
    def __init__(self, text: str) -> None:
        try:
            root = tomllib.loads(text, parse_float=_parse_finite_float)
        except tomllib.TOMLDecodeError as error:
            raise UnsupportedError(f"a file that is not TOML 1.0: {error}") from error
        _check_keys("the file", root, ROOT_KEYS)
        self.seconds: float = root["seconds"]
        self.fps = Fraction(round(root.get("fps", 60) * 1000), 1000)
        self.floor: bool = root.get("floor", True)
        self.reading_flags = _reading_flags(root)

        # These have been flattened: their keys are paths such as `position.y`.
        self.world = dict(_flatten(root.get("world", {})))
        self.camera = dict(_flatten(root.get("camera", {})))
        self.leader = dict(_flatten(root.get("leader", {})))
        self.followers = _parse_followers(root.get("follower", []))

        self.boxes: list[Table] = root.get("box", [])
        self.acts: list[Table] = root.get("act", [])
        self.expectations: list[Table] = root.get("expect", [])
        for box in self.boxes:
            _check_keys("a box", box, BOX_KEYS)
        for expectation in self.expectations:
            _check_keys("an expectation", expectation, EXPECT_KEYS)
        for name in ("world", "camera", "leader"):
            _check_keys(f"[{name}]", getattr(self, name), self._settable_keys(name))
        for act in self.acts:
            _check_keys("an act", act, ACT_KEYS)
            act["set"] = [self._parse_assignment(*leaf) for leaf in _flatten(act.get("set", {}))]
        for table in [*self.acts, *self.expectations]:
            if "frame" in table:
                table["at"] = float(table.pop("frame") / self.fps)

    def frames_in(self, seconds: float) -> int:
        """Rounded to the nearest frame, and at least one."""
        return max(1, math.floor(_exact(seconds) * self.fps + Fraction(1, 2)))

    def frame_at(self, seconds: float) -> int:
        """The frame whose time is within a microsecond or equal as an f32, or else the next."""
        frame = math.ceil((_exact(seconds) - Fraction(1, 10**6)) * self.fps)
        if np.float32((frame - 1) / self.fps) == np.float32(seconds):
            frame -= 1
        return max(1, frame)

    def _settable_keys(self, name: str) -> set[str]:
        if name in self.followers:
            return _entity_keys()
        reserved = {"world": WORLD_KEYS, "camera": CAMERA_KEYS, "leader": LEADER_KEYS}
        return reserved.get(name, BOX_KEYS)

    def _parse_assignment(self, key: str, value: Any) -> tuple[str, str, Any]:
        """Splits the key into its owner's name and a path. A name may itself contain dots."""
        names = ["world", "camera", "leader", *self.followers]
        names += [box["name"] for box in self.boxes if "name" in box]
        name = max((name for name in names if key.startswith(f"{name}.")), key=len)
        path = key.removeprefix(f"{name}.")
        _check_keys(f"a `set` of {name}", [path], self._settable_keys(name))
        return name, path, value


def assign(owner: object, path: str, value: Any) -> None:
    """Sets a field, or with a path such as `position.y` one component of it."""
    field, _, axis = path.partition(".")
    if axis:
        vector = list(getattr(owner, field))
        vector[component_index(axis, len(vector))] = value
        value = vector
    setattr(owner, field, value)


def component_index(axis: str, length: int) -> int:
    """The second component of a pair is both its y and its z."""
    return min("xyz".index(axis), length - 1)


def choice(word: str) -> str:
    """A word from a fixed list may be written in any letter case, and with spaces around it."""
    return word.strip().lower()


def _parse_followers(tables: list[Table]) -> dict[str, Table]:
    """Each follower's keys, after the defaults of its name, its kind and its place in the chain."""
    followers: dict[str, Table] = {}
    above = "leader"
    for place, table in enumerate(tables, 1):
        given = dict(_flatten(table))
        name = given.pop("name")
        if not given.pop("present", True):
            raise UnsupportedError(f"an absent follower, {name}")
        _check_keys(f"the follower {name}", given, _entity_keys() | {"kind", "follows"})
        animid, default_kind = CHARACTERS.get(choice(name), (0, "party"))
        kind = choice(given.pop("kind", default_kind))
        followers[name] = {
            "kind": kind,
            "follows": above,
            "animid": animid,
            "mainparty": kind == "party",
            "tempfollower": kind == "temp",
            "playerentity": kind != "other",
        } | given
        if kind != "temp":
            followers[name].setdefault("followoffset", place / 10)
        above = name

    members = sum(keys["kind"] == "party" for keys in followers.values())
    guests = [keys for keys in followers.values() if keys["kind"] == "temp"]
    for index, keys in enumerate(guests):
        keys.setdefault("tempfollowerid", index)
        keys.setdefault("followoffset", max(1, members + index) / 10)
    for name, keys in followers.items():
        if keys["follows"] not in ["leader", *followers]:
            raise UnsupportedError(f"{name}, who follows {keys['follows']}")
    return followers


def _reading_flags(root: Table) -> list[str]:
    implied = "documented" if "with" in root else "observed"
    flags = [f"--reading={choice(root.get('reading', implied))}"]
    for side in ("with", "without"):
        flags += [f"--{side}={choice(erratum)}" for erratum in root.get(side, [])]
    return flags


def _entity_keys() -> set[str]:
    return {*followspec.entity_defaults(), "followjump"}


def _check_keys(place: str, paths: Iterable[str], supported: set[str]) -> None:
    for path in paths:
        if path.partition(".")[0] not in supported:
            raise UnsupportedError(f"`{path}` in {place}")


def _flatten(table: Table, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _exact(seconds: float) -> Fraction:
    """In floating point, 0.3 s at 60 frames a second would not be exactly frame 18."""
    return Fraction(round(seconds * 10**9), 10**9)


def _parse_finite_float(text: str) -> float:
    if not math.isfinite(float(text)):
        raise UnsupportedError(f"the number {text}")
    return float(text)
