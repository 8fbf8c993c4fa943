"""What a program can be written against, and whether the code still offers it.

An interface maps each name to its arguments, or to None if it takes none, as a constant does.
An argument is [name, kind, required].
"""

import inspect
import pkgutil
from inspect import Parameter

import click

import triomphe
from service.commands.cli import main

BY_POSITION = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}
BY_NAME = {"POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"}


def offered():
    """Commands as `triomphe serve`, and the package's exports as `triomphe:Table.act`."""
    return dict(_commands("triomphe", main)) | dict(_exports())


def breaks(released):
    """How the code of today fails a program that was written against `released`."""
    commands = dict(_commands("triomphe", main))
    for name, before in released.items():
        try:
            now = _arguments(pkgutil.resolve_name(name)) if ":" in name else commands[name]
        except ImportError, AttributeError, KeyError:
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


def _exports():
    for name in triomphe.__all__:
        value, path = getattr(triomphe, name), f"triomphe:{name}"
        yield path, _arguments(value)
        for base in value.__mro__ if inspect.isclass(value) else ():
            if base.__module__.startswith("triomphe"):
                for member in _public([*inspect.get_annotations(base), *vars(base)]):
                    yield f"{path}.{member}", _arguments(getattr(value, member, None))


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
    except ImportError, AttributeError, ValueError:
        return False
    return any(field in inspect.get_annotations(base) for base in bases)


def _public(names):
    return [name for name in names if not name.startswith("_")]
