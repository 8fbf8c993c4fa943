"""PgBouncer in transaction mode, in front of a throwaway cluster."""

import os

from scripts.programs import find_program
from tests.harness.processes import Process


class PgBouncer(Process):
    def __init__(self, postgres):
        super().__init__()
        self._far_port = postgres.port
        self.folder.chmod(0o755)
        (self.folder / "users.txt").write_text('"triomphe" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users.txt\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )

    def command(self):
        user = ["--user=nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        return [find_program("pgbouncer"), *user, "pgbouncer.ini"]

    def in_front_of(self, url):
        return url.replace(f":{self._far_port}/", f":{self.port}/")
