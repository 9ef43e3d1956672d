"""Writes the hashes in the placeholder seed anew: run it after adding a placeholder."""

import csv
import hashlib
from pathlib import Path

SEED = Path(__file__).resolve().parents[1] / "seeds" / "identity__placeholders.csv"
# Placeholders that the SQL knows by their shape, and those that programs hash in a letter case of their own.
UNLISTED = [
    *("", " ", "-", "0", "0000000000", "1111111111", "9999999999", "00000000-0000-0000-0000-000000000000"),
    *("NULL", "None", "N/A", "NaN", "[object Object]", "anonymousUser"),
]


def read_seed():
    with SEED.open(encoding="utf-8", newline="") as file:
        return [(row["placeholder"].strip("`"), row["part"]) for row in csv.DictReader(file)]


def with_hashes(rows):
    listed = [row for row in rows if row[1] != "hash"]
    # A shorter phone's hash may be that of a real customer's number.
    texts = [text for text, part in listed if part == "value" or (part == "phone" and len(text) >= 10)]
    texts = UNLISTED + texts
    hashes = [hashlib.new(name, text.encode()) for name in ("md5", "sha1", "sha256") for text in texts]
    return listed + [(digest.hexdigest(), "hash") for digest in hashes]


if __name__ == "__main__":
    lines = [f"`{text}`,{part}\n" for text, part in with_hashes(read_seed())]
    SEED.write_text("placeholder,part\n" + "".join(lines), encoding="utf-8")
