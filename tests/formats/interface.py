"""The names that a program can be written against: commands, flags, functions and classes."""

import importlib
import inspect
import pkgutil

import click

from service.cli import main

PACKAGES = ("domain", "projections", "service")


def offered(*, own_only=False):
    """One line a name. A name that has moved still counts if its old module imports it."""
    names = set(_of_command("triomphe", main))
    for package in map(importlib.import_module, PACKAGES):
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (one.name for one in found if not one.name.endswith("__main__")):
            for name, value in _public(vars(importlib.import_module(module))):
                home = getattr(value, "__module__", None) or ""
                if home == module or (not own_only and home.startswith(PACKAGES)):
                    names.update(_of_value(f"{module}.{name}", value))
    return names


def _of_command(words, command):
    yield words
    yield from (
        f"{words} {flag}" for one in command.params for flag in one.opts + one.secondary_opts
    )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _of_command(f"{words} {name}", command.get_command(context, name))


def _of_value(path, value):
    if inspect.isfunction(value):
        yield path
        yield from (f"{path}({name})" for name in inspect.signature(value).parameters)
    elif inspect.isclass(value):
        yield path
        for base in (one for one in value.__mro__ if one.__module__.startswith(PACKAGES)):
            yield from (f"{path}.{name}" for name, _ in _public(inspect.get_annotations(base)))
            for name, member in _public(vars(base)):
                yield f"{path}.{name}"
                if inspect.isfunction(member):
                    yield from _of_value(f"{path}.{name}", member)


def _public(namespace):
    return [(name, value) for name, value in namespace.items() if not name.startswith("_")]
