"""Builds the demo project with dbt, and tells the alarm that it should raise from a real failure."""

import json
import os
import time
from dataclasses import dataclass
from pathlib import Path

from dbt_identity.dbt_process import OWN_DBT, Progress, run_dbt
from dbt_identity.errors import CommandError

ALARM_TAG = "identity_monitoring"


@dataclass(frozen=True)
class Build:
    seconds: float
    models: int
    passed_tests: int
    alarms: list[str]


def build_project(folder: Path, progress: Progress) -> Build:
    started = time.monotonic()
    # Variables such as DBT_PROFILES_DIR are meant for the user's own project and warehouse.
    env = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    results_file = folder / "target" / "run_results.json"
    results_file.unlink(missing_ok=True)

    run = run_dbt([*OWN_DBT, "deps"], progress, folder, env)
    if run.succeeded:
        run = run_dbt([*OWN_DBT, "build"], progress, folder, env)
    failure = CommandError(f"dbt could not build the demo.\n{run.errors}")
    if not results_file.exists():
        raise failure

    nodes = json.loads((folder / "target" / "manifest.json").read_bytes())["nodes"]
    outcomes = [
        (nodes[row["unique_id"]], row["status"]) for row in json.loads(results_file.read_bytes())["results"]
    ]
    unwell = [(node, status) for node, status in outcomes if status not in ("success", "pass")]
    if not all(ALARM_TAG in node["tags"] and status in ("warn", "fail") for node, status in unwell):
        raise failure
    return Build(
        seconds=time.monotonic() - started,
        models=sum(node["resource_type"] == "model" for node, _ in outcomes),
        passed_tests=sum(status == "pass" for _, status in outcomes),
        alarms=sorted(node["name"] for node, _ in unwell),
    )
