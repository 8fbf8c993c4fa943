"""A node has one instance of each of its parts, and makes them all before it serves."""

import inspect
from collections.abc import Callable, Iterable
from types import MethodType
from typing import Any


class Part:
    """A class that routes ask for with `call.use`. A node without one of these does not start."""


class MissingPart(Exception):
    pass


class Parts(dict[Any, Any]):
    """Each part under its type. A maker is a class, or a function that names its return type."""

    def __init__(self, given: dict[Any, Any], makers: Iterable[Callable[..., Any]]) -> None:
        super().__init__(given | {Parts: self})
        self._makers = {
            one if isinstance(one, type) else inspect.signature(one).return_annotation: one
            for one in makers
        }

    def __missing__(self, kind: Any) -> Any:
        if kind not in self._makers:
            raise MissingPart(f"No feature has {kind} among its parts, or it needs itself.")
        self[kind] = self.call(self._makers.pop(kind))
        return self[kind]

    def make_all(self) -> None:
        for kind in [*self._makers, *Part.__subclasses__()]:
            self[kind]

    def call(self, function: Callable[..., Any]) -> Any:
        """Gives each parameter the part of its annotated type."""
        parameters = inspect.signature(function).parameters.values()
        return function(**{one.name: self[one.annotation] for one in parameters})

    def bind(self, method: Callable[..., Any]) -> Callable[[], Any]:
        """`Class.method`, as a method of the node's instance of that class."""
        for part in self.values():
            if getattr(type(part), method.__name__, None) is method:
                return MethodType(method, part)
        raise MissingPart(f"{method.__qualname__} is not a method of any feature's part.")
