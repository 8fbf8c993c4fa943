"""Starts `triomphe` by forking a process that has imported it, which saves over a second each time.

The fork is a real process that runs `python -m service` from the top, with its own port, signals
and exit status. Run as a script, this file is the process that is forked.
"""

import contextlib
import gc
import importlib
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading


class Forks:
    """The preloaded process. It starts on first use, and ends with the process that made it."""

    def __init__(self, cwd, env):
        self._options = {"cwd": cwd, "env": env, "stdin": subprocess.DEVNULL}
        self._lock = threading.Lock()
        self._parent = None

    def suits(self, cwd, env):
        """Whether a fork would have this working folder and this environment."""
        same = {"PYTEST_CURRENT_TEST": ""}
        return cwd == self._options["cwd"] and env | same == self._options["env"] | same

    def start(self, arguments, stdout, stderr):
        """Runs `triomphe` in a process group of its own, writing to two open files."""
        ours, theirs = socket.socketpair()
        with self._lock, theirs:
            if not self._parent:
                self._preload()
            files = [theirs.fileno(), stdout.fileno(), stderr.fileno()]
            socket.send_fds(self._requests, [b"+"], files)
        ours.sendall(json.dumps([str(word) for word in arguments]).encode() + b"\n")
        return Fork(ours, arguments)

    def _preload(self):
        self._requests, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-P", __file__, str(theirs.fileno())]
            self._parent = subprocess.Popen(
                command, pass_fds=[theirs.fileno()], process_group=0, **self._options
            )

    def close(self):
        if self._parent:
            self._requests.close()
            self._parent.wait()


class Fork:
    """As much of `subprocess.Popen` as the harness uses."""

    def __init__(self, reports, arguments):
        self.args = arguments
        self.returncode = None
        self._reports = reports
        self._lock = threading.Lock()
        self.pid = _receive_number(reports)

    def poll(self):
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            reported = select.poll()
            reported.register(self._reports, select.POLLIN)
            if not reported.poll(None if timeout is None else timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._lock:
                if self.returncode is None:
                    self.returncode = _receive_number(self._reports)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def __del__(self):
        self._reports.close()


def _send_number(connection, number):
    connection.sendall(b"%10d" % number)


def _receive_number(connection):
    if digits := connection.recv(10, socket.MSG_WAITALL):
        return int(digits)
    raise RuntimeError("The preloaded process has ended. Its error is in the captured output.")


def _import_the_service():
    sys.path.insert(0, os.getcwd())
    commands = importlib.import_module("service.commands")
    for module in pkgutil.walk_packages(commands.__path__, "service.commands."):
        importlib.import_module(module.name)
    for name in ("uvloop", "uvicorn.lifespan.on", "anyio._backends._asyncio"):
        importlib.import_module(name)
    gc.freeze()  # or each fork's first collection would copy all of this memory


def _fork_on_request(requests):
    """Returns only in a fork that is to run `triomphe`, with its arguments."""
    while files := socket.recv_fds(requests, 1, 3)[1]:
        if os.fork() == 0:
            requests.close()
            return _fork_and_report(*files)
        for file in files:
            os.close(file)
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    os._exit(0)


def _fork_and_report(reports, stdout, stderr):
    """Only a parent can learn an exit status, so this process stays to pass it on."""
    with socket.socket(fileno=reports) as connection:
        with connection.makefile() as lines:
            arguments = json.loads(lines.readline())
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        if pid := os.fork():
            with contextlib.suppress(OSError):
                _send_number(connection, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
            os._exit(0)
        os.setpgid(0, 0)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _send_number(connection, os.getpid())
    return arguments


if __name__ == "__main__":
    _import_the_service()
    sys.argv[1:] = _fork_on_request(socket.socket(fileno=int(sys.argv[1])))
    runpy.run_module("service", run_name="__main__", alter_sys=True)
