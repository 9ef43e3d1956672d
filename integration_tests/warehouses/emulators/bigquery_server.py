"""Serves bqemulator on a host and port."""

import sys
from importlib.resources import files

import duckdb
from bqemulator.config import Settings
from bqemulator.server import run_forever

host, port = sys.argv[1:]

# The emulator will not start without this extension, and would try to download it.
extension = files("duckdb_extension_spatial") / "extensions" / f"v{duckdb.__version__}"
duckdb.install_extension(str(extension / "spatial.duckdb_extension"))

run_forever(
    Settings(
        rest_host=host,
        rest_port=int(port),
        grpc_host=host,
        grpc_port=0,
        enable_format_extensions=False,
        metrics_enabled=False,
        log_level="warning",
    )
)
