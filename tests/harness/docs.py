"""Runs the commands that a page of the documentation shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

from scripts.programs import find_program
from tests.harness.processes import ROOT
from tests.harness.server import clean_environment


def shell_blocks(page, heading):
    """The `sh` blocks from a heading, such as "## Backing up", to the next of its rank or above."""
    _, found, rest = (ROOT / page).read_text().partition(f"\n{heading}\n")
    assert found, f"{page} has no {heading}"
    rank = heading.index(" ")
    blocks = []
    for match in re.finditer(rf"^```(\w*)\n(.*?)^```$|^#{{1,{rank}}} ", rest, re.M | re.S):
        if match[2] is None:
            break
        if match[1] == "sh":
            blocks.append(match[2])
    assert blocks, f"{page} has no commands under {heading}"
    return blocks


def run_shell(script, cwd, **variables):
    """What the script prints. Every command in it must succeed."""
    postgres = Path(find_program("initdb")).resolve().parent
    path = [Path(sys.executable).parent, ROOT / ".tools/bin", postgres, os.environ["PATH"]]
    env = clean_environment({"PATH": os.pathsep.join(map(str, path)), "no_proxy": "*", **variables})
    command = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout
