"""The `tracks` command: records again what PhysX makes of each scenario in the tracks file.

A track is one line of JSON. It has a `kind`, a `scenario` as TOML text, each body's `positions` on
every `every`th frame, and each follower's `jumps` and `teleports`.
"""

import json
from itertools import zip_longest
from pathlib import Path

import followspec
from errors import InputError
from followspec import Json
from scenario import Scenario
from simulation import simulate

TRACKS_FILE = Path(__file__).resolve().parents[1] / "data" / "physx-tracks.jsonl"
DECIMALS = 3


def check_tracks(path: Path, write: bool, nudge: float) -> int:
    """Reports each track that does not reproduce, and returns the exit status."""
    lines = path.read_text(encoding="utf-8").splitlines()
    if not lines:
        raise InputError(f"{path} has no tracks")
    new_tracks = []
    reproduced = 0
    for number, line in enumerate(lines, 1):
        try:
            old = _parse(line)
            new = _record(old, nudge)
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from error
        new_tracks.append(new)
        if new == old:
            reproduced += 1
        else:
            print(f"line {number}: {_describe_difference(old, new)}")
    print(f"{reproduced} of {len(lines)} tracks reproduce")
    if write:
        text = "".join(json.dumps(track, separators=(",", ":")) + "\n" for track in new_tracks)
        path.write_text(text, encoding="utf-8")
        print(f"wrote {path}")
    return 0 if write or reproduced == len(lines) else 1


def _parse(line: str) -> Json:
    try:
        track = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(error.msg) from error
    match track:
        case {"scenario": str(), "every": int(every)} if every > 0:
            return track
    raise InputError("a track needs a `scenario`, and a positive `every`")


def _record(track: Json, nudge: float) -> Json:
    followspec.simulate(track["scenario"])  # Only to validate it.
    scenario = Scenario(track["scenario"])
    frames = simulate(scenario, nudge)
    last = frames[-1]
    samples = frames[track["every"] - 1 :: track["every"]]
    positions = {
        # Adding 0.0 turns -0.0 into 0.0.
        name: [[round(x, DECIMALS) + 0.0 for x in frame[name]["position"]] for frame in samples]
        for name in last
    }
    return track | {
        "positions": positions,
        "jumps": {name: last[name]["jumps"] for name in scenario.followers},
        "teleports": {name: last[name]["teleports"] for name in scenario.followers},
    }


def _describe_difference(old: Json, new: Json) -> str:
    for count in ("jumps", "teleports"):
        if old.get(count) != new[count]:
            return f"the {count} are {new[count]}, and were recorded as {old.get(count)}"
    for name, positions in new["positions"].items():
        pairs = zip_longest(positions, old.get("positions", {}).get(name, []))
        for sample, (position, recorded) in enumerate(pairs, 1):
            if position != recorded:
                frame = sample * new["every"]
                return f"on frame {frame}, {name} is at {position}, and was recorded at {recorded}"
    return "a body was recorded that the scenario does not have"
