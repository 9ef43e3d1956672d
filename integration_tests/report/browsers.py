"""Finds the system's browsers."""

import os
import shutil

import pytest


def find_browser(*names):
    """The first of these programs on PATH. With none the test is skipped, or in CI fails."""
    executable = next(filter(None, map(shutil.which, names)), None)
    if not executable and not os.environ.get("CI"):
        pytest.skip(f"needs {names[0]} on PATH")
    assert executable, f"CI must install {names[0]}"
    return executable
