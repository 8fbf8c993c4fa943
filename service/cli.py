"""The `triomphe` command. Each module of `service.commands` is one subcommand."""

import importlib
import pkgutil

import click

from service import commands


class _Subcommands(click.Group):
    """Imports a subcommand only when it is used, so that the offline ones start fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name.replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(
    cls=_Subcommands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="triomphe", message="triomphe %(version)s")
def main() -> None:
    """A referee for Trumps, Trix and the Triomphe family of card games."""
