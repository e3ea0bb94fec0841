"""The `run` command: judges scenarios under PhysX, and compares each with the simulator's run."""

import csv
import math
import sys
from pathlib import Path

import followspec
from conditions import judge
from errors import InputError, UnsupportedError
from scenario import Scenario
from simulation import Frame, simulate


def run_scenarios(
    paths: list[Path], csv_path: Path | None, skip_unsupported: bool, nudge: float
) -> int:
    """Runs every scenario that it can, and returns the exit status."""
    outcomes = dict.fromkeys(["ok", "failed", "skipped", "not run"], 0)
    for path in paths:
        try:
            outcome = "ok" if _run_scenario(path, csv_path, nudge) else "failed"
        except (InputError, OSError, UnicodeDecodeError) as error:
            if skip_unsupported and isinstance(error, UnsupportedError):
                outcome = "skipped"
                print(f"{path}: skipped: {error}")
            else:
                outcome = "not run"
                print(f"error: {path}: {error}", file=sys.stderr)
        outcomes[outcome] += 1
    if len(paths) > 1:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items() if count)
        print(f"{len(paths)} scenarios: {counts}")
    if outcomes["not run"]:
        return 2
    return 1 if outcomes["failed"] else 0


def _run_scenario(path: Path, csv_path: Path | None, nudge: float) -> bool:
    """Whether every expectation holds."""
    text = path.read_text(encoding="utf-8-sig")
    simulator_rows = followspec.simulate(text)
    scenario = Scenario(text)
    frames = simulate(scenario, nudge)
    verdicts = [judge(scenario, expectation, frames) for expectation in scenario.expectations]
    if csv_path:
        _write_csv(csv_path, frames)

    print(path)
    for verdict in verdicts:
        print(f"  {verdict.text}")
    if not verdicts:
        print("  it has no expectations")
    # Rows are matched by their order, because the CSV may escape a name.
    for index, name in enumerate(scenario.followers):
        print(f"  {_compare(name, frames, simulator_rows[index :: len(scenario.followers)])}")
    return all(verdict.held for verdict in verdicts)


def _compare(name: str, frames: list[Frame], simulator_rows: list[dict[str, str]]) -> str:
    distances = [
        math.dist(frame[name]["position"], [float(row[axis]) for axis in "xyz"])
        for frame, row in zip(frames, simulator_rows, strict=True)
    ]
    greatest = max(distances)
    physx, simulator = frames[-1][name], simulator_rows[-1]
    return (
        f"{name}, PhysX/simulator: jumps {physx['jumps']}/{simulator['jumps']}, "
        f"teleports {physx['teleports']}/{simulator['teleports']}, "
        f"at most {greatest:.3f} apart (frame {distances.index(greatest) + 1})"
    )


def _write_csv(path: Path, frames: list[Frame]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        velocity = [f"velocity_{axis}" for axis in "xyz"]
        writer.writerow(["frame", "name", *"xyz", *velocity, "onground", "hitwall"])
        for number, frame in enumerate(frames, 1):
            for name, body in frame.items():
                sensors = [str(body[flag]).lower() for flag in ("onground", "hitwall")]
                writer.writerow([number, name, *body["position"], *body["velocity"], *sensors])
