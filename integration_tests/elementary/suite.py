"""The package beside Elementary and dbt_utils, both from the hub. Run it with `make test-elementary`."""

import json
import os
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pytest

from dbt_identity.sample import Bug, Incident, Traffic, generate

HERE = Path(__file__).resolve().parent
REPORT = HERE / "target" / "elementary_report.html"
# Elementary goes by the clock, and knows nothing of identity_as_of.
YESTERDAY = datetime.now(UTC).date() - timedelta(days=1)
RATES = ("stitch", "direct", "consolidation", "shared_device", "rejected")
ELEMENTARY_TESTS = {f"identity_elementary_{rate}_rate" for rate in RATES} | {"identity_elementary_volume"}
DBT_UTILS_TESTS = {
    "stitching_only_adds",
    "a_day_with_events_has_a_rate",
    "stitch_rate_is_a_percentage",
    "few_events_are_on_shared_devices",
    "windows_do_not_overlap",
}


class Shop:
    """A copy of the consumer project, with a home folder in which edr's tracking is off."""

    def __init__(self, folder):
        self.path = shutil.copytree(HERE / "project", folder / "project")
        self.database = folder / "shop.duckdb"
        (folder / ".edr").mkdir()
        (folder / ".edr/config.yml").write_text(
            "anonymous_usage_tracking: false\ndisable_elementary_version_check: true\n"
        )
        self.environment = os.environ | {
            "HOME": str(folder),
            "DO_NOT_TRACK": "1",
            "IDENTITY_PACKAGE": str(HERE.parents[1]),
            "SHOP_DATABASE": str(self.database),
        }

    def run(self, *command, check=True):
        done = subprocess.run(command, cwd=self.path, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def build(self, *incidents):
        """Each node's status after a build on twelve weeks of traffic."""
        with duckdb.connect(self.database) as connection:
            generate(
                Traffic(last_date=YESTERDAY, events_per_day=10_000, incidents=incidents), connection, "raw"
            )
        done = self.run("dbt", "build", "--exclude", "package:elementary", check=False)
        results = json.loads((self.path / "target/run_results.json").read_text())["results"]
        statuses = {result["unique_id"].split(".")[2]: result["status"] for result in results}
        assert "error" not in statuses.values(), done.stdout
        return statuses


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("elementary"))
    shop.run("dbt", "deps")
    shop.run("dbt", "run", "--select", "package:elementary")
    return shop


@pytest.fixture(scope="module")
def clean(shop):
    return shop.build()


@pytest.fixture(scope="module")
def dropped(shop, clean):
    return shop.build(
        Incident(Bug.SIGN_INS_STOP, YESTERDAY - timedelta(days=1)),
        Incident(Bug.SOURCE_STOPS, YESTERDAY, platform="web"),
    )


def test_clean_traffic_passes_every_test(clean):
    assert set(clean) >= ELEMENTARY_TESTS | DBT_UTILS_TESTS
    assert {name: status for name, status in clean.items() if status not in ("success", "pass")} == {}


def test_a_drop_in_sign_ins_and_in_volume_is_caught(dropped):
    assert dropped["identity_elementary_direct_rate"] == "fail"
    assert dropped["identity_elementary_volume"] == "warn"
    # The user's model waits on the failure, and the package's own are all built.
    assert dropped["health"] == "skipped"
    assert {status for name, status in dropped.items() if name.startswith("identity__")} == {"success"}


def test_the_report_shows_the_drop(shop, dropped):
    REPORT.parent.mkdir(exist_ok=True)
    REPORT.unlink(missing_ok=True)
    shop.run("edr", "report", f"--profiles-dir={shop.path}", f"--file-path={REPORT}", "--open-browser=false")
    assert REPORT.exists()
    # The page holds these data encoded.
    data = json.loads((shop.path / "edr_target/elementary_output.json").read_text())
    tests = [test["metadata"] for tests in data["test_results"].values() for test in tests]
    shown = {test["test_unique_id"].split(".")[2]: test for test in tests}
    assert all(shown[name]["latest_run_status"] == dropped[name] for name in ELEMENTARY_TESTS)
    assert (
        "last average value is 0" in shown["identity_elementary_direct_rate"]["result"]["result_description"]
    )
