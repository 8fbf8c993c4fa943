"""What a program can be written against, and whether the code still offers it.

An interface maps each name to its arguments, or to None if it takes none, as a constant does.
An argument is [name, kind, required].
"""

import ast
import importlib
import inspect
import pkgutil
from inspect import Parameter

import click

from service.cli import main

PACKAGES = ("domain", "projections", "service", "triomphe")
BY_POSITION = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}
BY_NAME = {"POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"}


def offered(packages=PACKAGES):
    """Commands as `triomphe serve`, and the rest as `domain.game.aggregate:decide`."""
    names = dict(_commands("triomphe", main))
    for package in map(importlib.import_module, packages):
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (package.__name__, *(one.name for one in found)):
            if not module.endswith("__main__"):
                names.update(_of_module(importlib.import_module(module), packages))
    return names


def breaks(released):
    """How the code of today fails a program that was written against `released`."""
    commands = dict(_commands("triomphe", main))
    for name, before in released.items():
        try:
            now = _arguments(pkgutil.resolve_name(name)) if ":" in name else commands[name]
        except (ImportError, AttributeError, KeyError):
            if not _is_field(name):
                yield f"{name} is gone"
        else:
            if before is not None:
                yield from (f"{name} {fault}" for fault in _changes(before, now or []))


def _changes(before, now):
    for place, (name, kind, _) in enumerate(before):
        same = [(at, its) for at, (other, its, _) in enumerate(now) if other == name]
        if not same:
            yield f"has lost `{name}`"
        elif kind in BY_POSITION and (same[0][0] != place or same[0][1] not in BY_POSITION):
            yield f"has moved `{name}`"
        elif kind in BY_NAME and same[0][1] not in BY_NAME:
            yield f"no longer takes `{name}` by name"
    required = {name for name, _, needed in before if needed}
    yield from (f"requires `{name}`" for name, _, needed in now if needed and name not in required)


def _commands(words, command):
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    flags = [one for one in command.params if one not in arguments]
    listed = [[one.name, "POSITIONAL_ONLY", one.required] for one in arguments]
    for flag in flags:
        listed += [[one, "KEYWORD_ONLY", flag.required] for one in flag.opts + flag.secondary_opts]
    yield words, listed
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(f"{words} {name}", command.get_command(context, name))


def _of_module(module, packages):
    for name in _public([*_defined_in(module), *vars(module).get("__all__", ())]):
        value, path = getattr(module, name), f"{module.__name__}:{name}"
        yield path, _arguments(value)
        for base in value.__mro__ if inspect.isclass(value) else ():
            if base.__module__.startswith(packages):
                for member in _public([*inspect.get_annotations(base), *vars(base)]):
                    yield f"{path}.{member}", _arguments(getattr(value, member, None))


def _defined_in(module):
    """From the source, since a constant does not know where it was made."""
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            for target in getattr(statement, "targets", None) or [statement.target]:
                yield from (one.id for one in ast.walk(target) if isinstance(one, ast.Name))


def _arguments(value):
    if not (inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # a class that is made by C
        return None
    return [
        [one.name, one.kind.name, one.default is Parameter.empty and "VAR" not in one.kind.name]
        for one in parameters
    ]


def _is_field(name):
    """A field with no default is only an annotation on its class."""
    owner, _, field = name.rpartition(".")
    try:
        bases = pkgutil.resolve_name(owner).__mro__
    except (ImportError, AttributeError, ValueError):
        return False
    return any(field in inspect.get_annotations(base) for base in bases)


def _public(names):
    return [name for name in names if not name.startswith("_")]
