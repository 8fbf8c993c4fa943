"""The `triomphe` command. Each subcommand is the `command` of a module beside this one."""

import importlib

import click

SUBCOMMANDS = (
    *("add-backend", "add-player", "add-token", "arena", "audit", "demo", "openapi", "publish"),
    *("rebuild", "remove-backend", "rotate-key", "screen", "serve", "verify"),
)


class _Subcommands(click.Group):
    """Imports a subcommand only when it is used, so that the offline ones start fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = importlib.import_module(f"{__package__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(
    cls=_Subcommands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="triomphe", message="triomphe %(version)s")
def main() -> None:
    """A referee for Trumps, Trix and the Triomphe family of card games."""
