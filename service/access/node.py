"""Who may see how a node is doing."""

from service.runtime.errors import Problem


def read_metrics(*, is_through_proxy: bool) -> None:
    """A monitor asks each node itself, and the public comes through the proxy."""
    if is_through_proxy:
        raise Problem("not_found", "Metrics are not served through a proxy. Ask the node itself.")
