"""Earlier releases of the package, from git."""

import io
import subprocess
import tarfile

from harness.project import PACKAGE_ROOT

FORMAT_1 = "ccc5a64"
FORMAT_2 = "ac04dcf"
FORMAT_3 = "705f4b5"
FORMAT_4 = "140b2b7"
# Those that the benchmarks can be set against, the last one last.
RELEASES = {"0.4.2": FORMAT_2, "0.5.0": FORMAT_3, "0.6.0": FORMAT_4, "0.7.0": "af7d48b", "0.7.1": "5581266"}


def checked_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=PACKAGE_ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
