"""Plays scenarios under real PhysX, as a test oracle for the simulator's physics.

`.ci/physx` installs what this needs, and runs it.
"""

import argparse
import math
import sys
from pathlib import Path

from conditions import EQUALITY_TOLERANCE
from errors import InputError
from run import run_scenarios
from tracks import TRACKS_FILE, check_tracks


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog=".ci/physx",
        description="Plays scenarios under PhysX 4.1, with `followspec step` as the followers.",
        epilog="Exit status: 0 if everything held, 1 if not, 2 if something could not be run.",
    )
    commands = parser.add_subparsers(dest="command", required=True)

    tracks = commands.add_parser("tracks", help="check that PhysX reproduces the recorded tracks")
    tracks.add_argument(
        "file", nargs="?", type=Path, default=TRACKS_FILE, help="instead of the project's tracks"
    )
    tracks.add_argument("--write", action="store_true", help="record the tracks again")

    run = commands.add_parser(
        "run",
        help="judge scenarios' expectations, and compare PhysX with the simulator",
        epilog=f"In a condition, == and != have a tolerance of {EQUALITY_TOLERANCE}, "
        "because PhysX leaves a resting body slightly off. The laws are not checked.",
    )
    run.add_argument("scenarios", nargs="+", type=Path, metavar="SCENARIO")
    run.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each body and frame")
    run.add_argument(
        "--skip-unsupported",
        action="store_true",
        help="do not fail for a valid scenario that this tool cannot run",
    )

    for command in (tracks, run):
        command.add_argument(
            "--nudge",
            type=float,
            default=0.0,
            metavar="DISTANCE",
            help="move every start under PhysX by this much in x and z, to test sensitivity",
        )

    arguments = parser.parse_args()
    if not math.isfinite(arguments.nudge):
        parser.error("--nudge must be finite")
    if arguments.command == "tracks" and arguments.write and arguments.nudge:
        parser.error("--write cannot be used with --nudge")
    if arguments.command == "run" and arguments.csv:
        if len(arguments.scenarios) > 1:
            parser.error("--csv takes only one scenario")
        if arguments.csv.resolve() == arguments.scenarios[0].resolve():
            parser.error("--csv would overwrite the scenario")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    sys.stdout.reconfigure(line_buffering=True)  # Keeps errors in order with the report.
    try:
        if arguments.command == "tracks":
            return check_tracks(arguments.file, arguments.write, arguments.nudge)
        return run_scenarios(
            arguments.scenarios, arguments.csv, arguments.skip_unsupported, arguments.nudge
        )
    except (InputError, OSError, UnicodeDecodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
