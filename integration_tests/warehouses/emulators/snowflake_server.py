"""Serves fakesnow on a host and port."""

import sys

import uvicorn
from fakesnow.server import app

host, port = sys.argv[1:]

uvicorn.run(app, host=host, port=int(port), log_level="warning")
