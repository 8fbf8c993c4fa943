"""Two ways to leave a server with no room to write."""

import contextlib
import errno
import resource
import subprocess

MEGABYTES = 256


class SmallDisk:
    """A tmpfs over the data directory."""

    name = "a tmpfs"

    def __init__(self, folder):
        self._ballast = folder / "ballast"

    @contextlib.contextmanager
    def full(self, server):
        with self._ballast.open("wb", buffering=0) as ballast:
            try:
                while True:
                    ballast.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        try:
            yield
        finally:
            self._ballast.unlink()


class SizeLimit:
    """The kernel refuses the server's every write to a file, its log included."""

    name = "a file size limit"

    @contextlib.contextmanager
    def full(self, server):
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            if server.running:
                resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)


@contextlib.contextmanager
def disk_at(folder):
    """A real small disk where this user may mount one, or else the limit."""
    mount = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m,mode=700", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        yield SizeLimit()
        return
    # The pipe closes however this interpreter ends, so the mount is never left behind.
    unmount = ["sh", "-c", 'read _; umount --lazy "$0"', folder]
    with subprocess.Popen(unmount, stdin=subprocess.PIPE, start_new_session=True):
        yield SmallDisk(folder)
