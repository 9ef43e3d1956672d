"""Gets the report's data from the package's `_report_data` macro, in one run of dbt."""

import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt_identity.dbt_process import OWN_DBT, DbtRun, Progress, run_dbt
from dbt_identity.errors import CommandError

Row = dict[str, Any]

# The macro prints the same number, and the two change together.
FORMAT = 3
_MACRO = "identity_resolution._report_data"
_PREFIX = "identity_report_data="
_NO_PROJECT = "No dbt_project.yml found"
_FIXES = {
    _NO_PROJECT: "Run this in a dbt project, or name one with --project-dir.",
    "could not find a macro": "Add identity_resolution to packages.yml, then run dbt deps and dbt build.",
    "Could not find adapter type": "Put the dbt that builds this project on PATH, or name it with --dbt.",
}


@dataclass(frozen=True)
class DbtProject:
    """Which dbt to run, and the options to give it. None leaves the choice to dbt."""

    executable: str | None = None
    project_dir: Path | None = None
    profiles_dir: Path | None = None
    profile: str | None = None
    target: str | None = None
    variables: str | None = None

    def run(self, arguments: list[str], progress: Progress) -> DbtRun:
        options = {
            "--project-dir": self.project_dir and self.project_dir.absolute(),
            "--profiles-dir": self.profiles_dir,
            "--profile": self.profile,
            "--target": self.target,
            "--vars": self.variables,
        }
        arguments = arguments + [f"{name}={value}" for name, value in options.items() if value is not None]
        users_dbt = shutil.which(self.executable or "dbt")
        if users_dbt:
            run = run_dbt([os.path.abspath(users_dbt), *arguments], progress, self._working_folder())
            # A dbt that was installed for another warehouse cannot read the demo, but ours can.
            if self.executable or "Could not find adapter type duckdb" not in run.errors:
                return run
        elif self.executable:
            raise CommandError(f"--dbt {self.executable} is not a program. Give the path of your dbt.")
        return run_dbt([*OWN_DBT, *arguments], progress, self._working_folder())

    def failed_at(self, table: str | None) -> str | None:
        """When dbt's last command in this project ended, if it was to build the table and did not.

        A build that fails upstream leaves nothing in the warehouse, so only dbt's own record can tell.
        """
        folder = self.project_dir or Path(os.environ.get("DBT_PROJECT_DIR", "."))
        file = folder / os.environ.get("DBT_TARGET_PATH", "target") / "run_results.json"
        try:
            record = json.loads(file.read_bytes())
        except (OSError, ValueError):
            return None
        statuses = {node["status"] for node in record["results"] if node.get("relation_name") == table}
        if table and statuses & {"error", "skipped"}:
            return str(record["metadata"]["generated_at"])[:19].replace("T", " ")
        return None

    def _working_folder(self) -> Path | None:
        """dbt looks for profiles.yml and a DuckDB file where it runs, not in --project-dir."""
        names_profiles = (
            self.profiles_dir or "DBT_PROFILES_DIR" in os.environ or Path("profiles.yml").exists()
        )
        if not names_profiles and self.project_dir and (self.project_dir / "profiles.yml").exists():
            return self.project_dir
        return None


def read_results(
    project: DbtProject,
    days: int,
    cases: int,
    explain: str | None,
    progress: Progress,
    tenant: str | None = None,
) -> Row:
    macro_arguments = json.dumps(
        {"days": days, "cases": cases, "explain": explain, "tenant": tenant}, ensure_ascii=False
    )
    # Otherwise dbt copies its arguments, its SQL and what a macro prints into logs/ and target/.
    with tempfile.TemporaryDirectory() as logs:
        no_traces = ["--log-level-file=none", f"--log-path={logs}", "--no-write-json"]
        run = project.run(["run-operation", _MACRO, f"--args={macro_arguments}", *no_traces], progress)
    payloads = [line.removeprefix(_PREFIX) for line in run.printed if line.startswith(_PREFIX)]
    if not run.succeeded or not payloads:
        raise CommandError(_describe_failure(run.errors))
    results: Row = json.loads(payloads[-1])
    if results["format"] != FORMAT:
        raise CommandError(
            "dbt-identity and this project's identity_resolution package are of different versions. "
            "Install both from the same release."
        )
    if explain is not None and results["explanation"]["subject"]["state"] == "unseen":
        raise CommandError(
            f"--explain {explain}: no source has this alias. Give TYPE:VALUE with a type from "
            "identity_sources, an alias_id, or a short id such as id:2d6a20bd. "
            "If the alias is new, run dbt build first."
        )
    return results | {"failed_at": project.failed_at(results.get("last_table"))}


def _describe_failure(errors: str) -> str:
    if from_package := re.search(r"^\s*identity_resolution: (.*)", errors, re.MULTILINE):
        return from_package[1]
    # Outside a project, on a machine with no ~/.dbt, dbt stops at this option though nobody gave it.
    if no_folder := re.search(r"'--profiles-dir': Path '(.*)' does not exist", errors):
        return (
            f"dbt found no profiles.yml: there is no folder {no_folder[1]}. {_FIXES[_NO_PROJECT]} "
            "If its profiles.yml is in another folder, name that with --profiles-dir."
        )
    fixes = [fix for symptom, fix in _FIXES.items() if symptom in errors]
    return "\n".join([" ".join(["dbt could not read the results.", *fixes]), errors])
