"""Child processes that listen on a loopback port and never outlive their parent."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    # Below the ephemeral range, so that no outgoing connection takes the port during a restart.
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=60, what=None):
    """Polls `condition` and returns its first true value.

    A server's worker process has low priority, so beside other tests it can take 20 s to start.
    """
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what or condition}")
        time.sleep(0.03)
    return value


def together(*calls):
    """Makes the calls at the same moment, a thread each, and returns their results in order."""
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def children_of(pid):
    for status in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):  # the process has just ended
            if b"\nPPid:\t%d\n" % pid in status.read_bytes():
                yield int(status.parent.name)


@contextlib.contextmanager
def scratch_folder():
    """A folder that is removed at the end of the block, or soon after this process is killed."""
    folder = tempfile.mkdtemp(prefix="triomphe-tests-")
    os.chmod(folder, 0o711)  # PostgreSQL may run as another user
    # The pause lets the other watchdogs end the servers that still write here.
    remove = ["sh", "-c", 'read _ || sleep 1; rm -rf -- "$0"', folder]
    watchdog = subprocess.Popen(remove, stdin=subprocess.PIPE, start_new_session=True)
    try:
        yield folder
    finally:
        watchdog.communicate(b"\n")


class Process:
    """A server with its own port, scratch folder and log. It can be stopped and started again."""

    stop_signal = signal.SIGTERM
    kill_signal = signal.SIGKILL

    def __init__(self, port=None):
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"triomphe-{type(self).__name__.lower()}-"))
        self._log = self.folder / "output.log"
        self._log.touch()
        self._child = None
        self._watchdog = None

    def command(self):
        raise NotImplementedError

    def popen_options(self):
        return {"cwd": self.folder}

    def spawn(self, log):
        return subprocess.Popen(
            [str(word) for word in self.command()],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            process_group=0,
            **self.popen_options(),
        )

    def ready(self):
        return listening(self.port)

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.poll() is None

    @property
    def log(self):
        """All that the process has written, over all of its starts."""
        return self._log.read_text(errors="replace")

    def start(self, wait=True):
        assert not self.running, f"{self} is already running"
        self._end_group()
        with self._log.open("ab") as log:
            self._child = self.spawn(log)
        # The pipe closes however this interpreter ends, kill -9 included.
        self._watchdog = subprocess.Popen(
            ["sh", "-c", f"read _; kill -{self.kill_signal.value} -{self.pid}"],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        if wait:
            self.wait_ready()
        return self

    def wait_ready(self):
        with contextlib.suppress(TimeoutError):
            wait_until(lambda: not self.running or self.ready(), 90)
            if self.running:
                return
        raise RuntimeError(f"{self} did not start:\n{self.log[-4000:]}")

    def stop(self, seconds=20):
        """Asks for a clean end and returns the exit status. Fails if it takes over `seconds`."""
        self._child.send_signal(self.stop_signal)
        status = self._child.wait(seconds)
        self._end_group()
        return status

    def kill(self):
        """Ends the process and its children at once, as a crash would."""
        self._end_group()
        if self._child:
            self._child.wait()

    def restart(self):
        """A crash, then a start on the same port and the same data."""
        self.kill()
        return self.start()

    @contextlib.contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextlib.contextmanager
    def frozen(self):
        """Connections stay open, and nothing answers."""
        os.killpg(self.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self.pid, signal.SIGCONT)

    def close(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _end_group(self):
        if self._watchdog:
            self._watchdog.communicate()
            self._watchdog = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def __repr__(self):
        return f"{type(self).__name__} on port {self.port}"
