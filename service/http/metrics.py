"""Prometheus metrics. With several workers, any of them reports the sum of all."""

import functools
import os
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Histogram, generate_latest, multiprocess

_REQUEST_SECONDS = Histogram(
    "triomphe_request_seconds",
    "Time to the first byte of the reply.",
    ["operation", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
)


@functools.cache
def request_seconds(operation: str, status: int) -> Histogram:
    return _REQUEST_SECONDS.labels(operation, status)


def exposition() -> bytes:
    directory = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if directory is None:
        return generate_latest(REGISTRY)
    _forget_dead_workers(Path(directory))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(directory: Path) -> None:
    """What a dead worker counted still counts, but its gauges say nothing of the present."""
    for file in directory.glob("gauge_live*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except ProcessLookupError:
            file.unlink(missing_ok=True)
