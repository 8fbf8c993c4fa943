"""A dict for caches, which cannot grow without limit."""

from collections import OrderedDict


class BoundedDict[K, V](OrderedDict[K, V]):
    """Forgets its oldest entry when full. Unlike an LRU, it does no work on a read."""

    def __init__(self, capacity: int) -> None:
        super().__init__()
        self._capacity = capacity

    def __setitem__(self, key: K, value: V) -> None:
        super().__setitem__(key, value)
        if len(self) > self._capacity:
            self.popitem(last=False)
