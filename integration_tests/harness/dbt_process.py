"""Runs dbt without paying for its imports each time."""

import io
import multiprocessing
import os
import signal
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, field

from dbt import mp_context
from dbt.cli.main import dbtRunner

from harness.quick_dbt import speed_up_dbt

FLAGS = ("--log-level=none", "--log-level-file=none", "--no-write-json", "--no-use-colors")

os.environ["DO_NOT_TRACK"] = "1"
speed_up_dbt()


@dataclass
class Run:
    success: bool = False
    # What dbt would have printed.
    output: str = ""
    # The part of that which went past its log.
    unlogged: str = ""
    # The SQL that it sent, in order.
    statements: list = field(default_factory=list)
    # What dbtRunner returned: node results, a manifest for `parse`, names for `ls`.
    result: object = None

    @property
    def statuses(self):
        """Each node's name with its status: success, pass, warn, fail, error or skipped."""
        return {result.node.name: str(result.status) for result in self.result}


def invoke(folder, arguments, before_statement=lambda sql: None, manifest=None):
    run = Run()

    def record(event):
        if event.info.name == "SQLQuery":
            before_statement(event.data.sql)
            run.statements.append(event.data.sql)
        elif event.info.level != "debug":
            run.output += event.info.msg + "\n"

    with chdir(folder), redirect_stdout(io.StringIO()) as unlogged:
        outcome = dbtRunner(manifest, callbacks=[record]).invoke(
            [*FLAGS, *arguments, f"--project-dir={folder}", f"--profiles-dir={folder}"]
        )
    run.unlogged = unlogged.getvalue()
    run.output += run.unlogged
    run.success, run.result = outcome.success, outcome.result
    if outcome.exception:
        run.output += str(outcome.exception)
    return run


def invoke_and_kill(folder, arguments, statement, parts):
    """Run dbt in a child that gets SIGKILL at an exact point. Returns whether it got that far."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["dbt.cli.main", "dbt.task.build"])
    child = context.Process(target=_die_before, args=(folder, arguments, statement, parts))
    child.start()
    child.join()
    assert child.exitcode in (0, -signal.SIGKILL), "dbt failed before it could be killed"
    return child.exitcode != 0


def _die_before(folder, arguments, statement, parts):
    # Locks from the fork context have no names, so a killed process leaks none.
    mp_context._MP_CONTEXT = multiprocessing.get_context("fork")
    matches = []

    def count(sql):
        if all(part in sql for part in parts):
            matches.append(sql)
            if len(matches) == statement:
                os.kill(os.getpid(), signal.SIGKILL)

    run = invoke(folder, arguments, count)
    assert run.success, run.output
