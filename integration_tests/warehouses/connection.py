"""How the tests reach a warehouse: by a dbt profile, opened with the adapter's own code."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager

import yaml
from dbt.adapters.contracts.connection import Connection
from dbt.adapters.factory import get_adapter_class_by_name, load_plugin
from harness import PACKAGE_ROOT

HOST = "127.0.0.1"
START_SECONDS = 180


def account_profile(name):
    """The profile output of a real account, from IDENTITY_TEST_<NAME> as YAML, or None."""
    return yaml.safe_load(os.environ.get(f"IDENTITY_TEST_{name.upper()}", ""))


def open_handle(profile):
    """The driver's connection, logged in as dbt would log in."""
    settings = dict(profile)
    kind = settings.pop("type")
    credentials_class = load_plugin(kind)
    credentials = credentials_class.from_dict(credentials_class.translate_aliases(settings))
    connection = Connection(type=kind, name="tests", credentials=credentials)
    return get_adapter_class_by_name(kind).ConnectionManager.open(connection).handle


@contextmanager
def start_emulator(name, folder):
    """Run warehouses/emulators/<name>_server.py in its own environment. Yields its port."""
    python = PACKAGE_ROOT / ".venvs" / f"{name}-emulator" / "bin" / "python"
    assert python.exists(), f"The emulator is not installed. Run: make test-{name}"
    script = PACKAGE_ROOT / "integration_tests" / "warehouses" / "emulators" / f"{name}_server.py"
    with socket.create_server((HOST, 0)) as placeholder:
        port = placeholder.getsockname()[1]
    log = folder / "emulator.log"
    # Its own home keeps it from reading or changing the user's DuckDB and cloud settings.
    environment = os.environ | {"HOME": str(folder)}
    with log.open("w") as output:
        server = subprocess.Popen(
            [python, script, HOST, str(port)], cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _is_listening(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield port
    finally:
        server.kill()
        server.wait()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
