"""Real played boards, from a folder that is not part of this repository."""

import json
import os
from functools import cache
from pathlib import Path
from unittest import SkipTest

from tests.harness.processes import ROOT


def records_folder():
    """The folder of PBN and LIN files. Skips the calling test where it is absent."""
    folder = Path(os.environ.get("RECORDS_DIR", ROOT.parent / "shared/records"))
    if not (folder / "expected.jsonl").is_file():
        raise SkipTest(f"no real records in {folder}; set RECORDS_DIR to their folder")
    return folder


@cache
def expected_boards():
    lines = (records_folder() / "expected.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]
