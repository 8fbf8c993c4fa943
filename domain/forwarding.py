"""Keeps old names importable, from a table of where they went, with no file at the old place."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType


def forward(moved: Mapping[str, str]) -> None:
    """`moved` leads from old to new: `package.module`, or `package.module:name`."""
    sys.meta_path.insert(0, _Forwarder(moved))


class _Forwarder(MetaPathFinder, Loader):
    def __init__(self, moved: Mapping[str, str]) -> None:
        self._moved = moved
        self._modules = {old.partition(":")[0] for old in moved}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._modules and name.rpartition(".")[0] not in self._moved:
            return None
        if real := PathFinder.find_spec(name, path):
            if name not in self._modules:
                return None
            real.loader_state, real.loader = real.loader, self
            return real
        new = self._new_module(name)
        if not (found := new and find_spec(new)):
            return None
        return ModuleSpec(name, self, is_package=found.submodule_search_locations is not None)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        if real_loader := module.__spec__.loader_state:
            module.__loader__ = module.__spec__.loader = real_loader
            real_loader.exec_module(module)
        vars(module)["__getattr__"] = partial(self._look_up, module.__name__)

    def _new_module(self, old: str) -> str | None:
        package, _, child = old.rpartition(".")
        if old not in self._moved and package in self._moved:
            package = self._moved[package]
            return f"{package}.{child}" if hasattr(import_module(package), "__path__") else None
        return self._moved.get(old)

    def _look_up(self, module: str, name: str) -> object:
        if renamed := self._moved.get(f"{module}:{name}"):
            return resolve_name(renamed)
        new = self._new_module(module)
        if new and name == "__all__":
            renames = [old.partition(":")[2] for old in self._moved if old.startswith(f"{module}:")]
            return [*(one for one in vars(import_module(new)) if one[0] != "_"), *renames]
        # `from package import child` asks here first, and must then go on to import the child.
        if new and not name.startswith("__") and not self._has_child(module, name):
            return getattr(import_module(new), name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    @staticmethod
    def _has_child(module: str, name: str) -> bool:
        folders = vars(sys.modules[module]).get("__path__")
        return bool(folders and PathFinder.find_spec(f"{module}.{name}", folders))
