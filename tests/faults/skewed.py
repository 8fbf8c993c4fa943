"""`triomphe`, on a clock that SIGUSR1 puts 30 s forward and SIGUSR2 puts 30 s back."""

import os
import signal
import time

from service.commands.cli import main

STEP_SECONDS = 30

true_time_ns = time.time_ns
ahead_seconds = int(os.environ.get("CLOCK_AHEAD_SECONDS", 0))


def step(number, _):
    global ahead_seconds
    ahead_seconds += STEP_SECONDS if number == signal.SIGUSR1 else -STEP_SECONDS


if __name__ == "__main__":
    time.time_ns = lambda: true_time_ns() + ahead_seconds * 10**9
    time.time = lambda: time.time_ns() / 1e9
    signal.signal(signal.SIGUSR1, step)
    signal.signal(signal.SIGUSR2, step)
    main()
