"""Runs the followspec binary: $FOLLOWSPEC, or else the one on the PATH."""

import csv
import functools
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from errors import InputError, UnsupportedError

BINARY = os.environ.get("FOLLOWSPEC") or "followspec"

Json = dict[str, Any]
# Answers a record with `after`, `effects` and `rules`.
Step = Callable[[Json], Json]


@functools.cache
def entity_defaults() -> Json:
    """Every field's default but that of `followjump`, which depends on the reading."""
    schema = json.loads(subprocess.check_output([BINARY, "schema", "record"]))
    fields = schema["$defs"]["entity"]["properties"]
    return {name: field["default"] for name, field in fields.items() if "default" in field}


def simulate(text: str) -> list[dict[str, str]]:
    """The rows of `followspec run --csv`. Raises InputError if the scenario is not valid."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "run.csv")
        command = [BINARY, "run", "-", "--csv", str(table)]
        result = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
        if result.returncode not in (0, 1):
            message = result.stderr.rpartition("error: ")[2].partition("\n")[0]
            raise InputError(f"`followspec run` exits with {result.returncode}: {message}")
        with table.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


@contextmanager
def step_process(reading_flags: list[str]) -> Iterator[Step]:
    """Starts `followspec step`, which makes the followers' calls."""
    command = [BINARY, "step", "--rules", *reading_flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def step(record: Json) -> Json:
            print(json.dumps(record), file=process.stdin, flush=True)
            line = process.stdout.readline()
            if not line:
                raise InputError("`followspec step` ended without an answer")
            answer = json.loads(line)
            if "error" in answer:
                raise InputError(f"`followspec step` rejects a call: {answer['error']}")
            if "NaN" in line or "Infinity" in line:
                raise UnsupportedError("a follower with a NaN or an infinity")
            return answer

        yield step
