import os
import re
import shlex
import subprocess

from tests.harness.processes import ROOT
from tests.harness.server import TRIOMPHE, clean_environment


def test_the_commands_in_the_organisers_guide_run(sqlite_store, serve, tmp_path):
    server = serve(sqlite_store)
    guide = (ROOT / "docs" / "tournaments.md").read_text(encoding="utf-8")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    settings = {
        "URL": server.url,
        "TRIOMPHE_DATA_DIR": os.fspath(sqlite_store.data_dir),
        "PYTHONPATH": os.fspath(ROOT),
        "no_proxy": "127.0.0.1",
    }
    done = subprocess.run(
        [
            "bash",
            "-euo",
            "pipefail",
            "-c",
            f'triomphe() {{ {shlex.join(TRIOMPHE)} "$@"; }}\n{script}',
        ],
        cwd=tmp_path,
        env=clean_environment(settings),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "OK: the records of 2 games verify." in done.stdout
    assert "ليلى" in (tmp_path / "standings.csv").read_text(encoding="utf-8-sig")
