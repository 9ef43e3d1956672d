"""Runs dbt as a child process, so that it can be the user's own dbt, with their adapter."""

import json
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

OWN_DBT = (sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='dbt')")

Progress = Callable[[str], None]


@dataclass
class DbtRun:
    succeeded: bool = False
    printed: list[str] = field(default_factory=list)
    error_lines: list[str] = field(default_factory=list)

    @property
    def errors(self) -> str:
        return "\n".join(self.error_lines).strip()


def run_dbt(
    command: Sequence[str],
    progress: Progress,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> DbtRun:
    """Run a dbt command, and tell `progress` of each node that starts."""
    run = DbtRun()
    with subprocess.Popen(
        [*command, "--log-format=json", "--log-level=info", "--no-use-colors", "--print"],
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            _read_log_line(line, run, progress)
    run.succeeded = process.returncode == 0
    return run


def _read_log_line(line: str, run: DbtRun, progress: Progress) -> None:
    try:
        event = json.loads(line)
        info, data = event["info"], event["data"]
    except (ValueError, TypeError, KeyError):
        # Usage errors and crashes come as plain text.
        run.error_lines.append(line.rstrip())
        return
    if info["name"] == "PrintEvent":
        run.printed.append(data["msg"])
    elif info["name"] == "LogStartLine":
        progress(f"{data['index']} of {data['total']}: {data['node_info']['node_name']}")
    elif info["level"] == "error":
        run.error_lines.append(info["msg"])
