"""Times a command, and watches the machine's memory and disk while it runs."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field, fields
from pathlib import Path
from statistics import median

import psutil


@dataclass
class Cost:
    warehouse_s: float = 0.0
    command_s: float = 0.0
    memory_mb: float = 0.0
    scratch_mb: float = 0.0
    # Seconds for each dbt node.
    nodes: dict = field(default_factory=dict)


def median_cost(costs):
    numbers = {f.name: median(getattr(c, f.name) for c in costs) for f in fields(Cost) if f.name != "nodes"}
    return Cost(**numbers, nodes={node: median(c.nodes[node] for c in costs) for node in costs[0].nodes})


def run_command(command, cwd=None):
    """Its cost and output. The whole machine is watched, so that a database server counts too."""
    samples, finished = [], threading.Event()

    def sample():
        samples.append((psutil.virtual_memory().available, shutil.disk_usage(tempfile.gettempdir()).used))

    def watch():
        while not finished.wait(0.1):
            sample()

    sample()
    watcher = threading.Thread(target=watch)
    watcher.start()
    started = time.perf_counter()
    environment = {**os.environ, "DO_NOT_TRACK": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    process = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    finished.set()
    watcher.join()
    sample()
    assert process.returncode == 0, process.stdout[-3000:] + process.stderr[-3000:]
    free, disk = zip(*samples, strict=True)
    memory, scratch = free[0] - min(free), max(disk) - max(disk[0], disk[-1])
    return Cost(seconds, seconds, memory / 2**20, scratch / 2**20), process.stdout


def run_dbt(project, *arguments):
    """Warehouse time is the sum of the times that dbt reports for its nodes, on one thread."""
    project.save()
    results = project.path / "target" / "run_results.json"
    results.unlink(missing_ok=True)
    cost, _ = run_command([Path(sys.executable).with_name("dbt"), *arguments], cwd=project.path)
    if results.exists():
        for result in json.loads(results.read_text())["results"]:
            cost.nodes[result["unique_id"].split(".", 2)[2]] = result["execution_time"]
        cost.warehouse_s = sum(cost.nodes.values())
    return cost


def run_models(project, *models):
    return run_dbt(project, "run", "--select", *models)


def first_build(project, *models):
    project.warehouse.drop_schema(project.identity_schema)
    project.dbt("seed")
    return run_models(project, *models)
