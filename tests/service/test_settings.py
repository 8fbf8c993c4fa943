"""An empty value is often a script's unset variable, so it never stands for the default."""

import click
import pytest
from click.testing import CliRunner

from service.commands import serve, settings_options
from tests.harness import triomphe

LISTS = ["trusted_proxies", "cors_origins", "webhooks_allow"]
ADDRESSES = ["redis_url", "public_url"]
OPTIONS = {option.name: option for option in serve.command.params}


def read(*flags, **variables):
    """The settings that a command is given, or else what it says."""

    @click.command()
    @settings_options()
    def command(settings):
        given.append(settings)

    given = []
    done = CliRunner().invoke(command, flags, env=variables)
    return given[0] if given else done.output


@pytest.mark.parametrize(
    "command",
    [
        ["serve", "--port", "0"],
        ["add-player", "Ann"],
        ["add-token", "Ann"],
        ["rebuild"],
        ["rotate-key"],
    ],
    ids=lambda command: command[0],
)
def test_an_empty_database_url_makes_no_sqlite_store(tmp_path, command):
    folder = ["--data-dir", tmp_path / "data"]
    done = triomphe(*command, *folder, env={"TRIOMPHE_DATABASE_URL": ""}, seconds=20)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "TRIOMPHE_DATABASE_URL is empty" in done.stderr


@pytest.mark.parametrize("name", [name for name in OPTIONS if name not in LISTS + ADDRESSES])
@pytest.mark.parametrize("empty", ["", " "])
def test_an_empty_setting_is_refused(name, empty):
    option = OPTIONS[name]
    assert f"{option.envvar} is empty" in str(read(**{option.envvar: empty}))
    if not option.is_flag:
        assert f"{option.opts[0]} is empty" in str(read(option.opts[0], empty))


@pytest.mark.parametrize("name", LISTS)
def test_an_empty_list_has_nothing_in_it(name):
    option = OPTIONS[name]
    assert getattr(read(**{option.envvar: ""}), name) == ""
    assert getattr(read(option.opts[0], ""), name) == ""


@pytest.mark.parametrize("name", ADDRESSES)
def test_an_address_that_the_server_can_do_without_may_be_empty(name):
    assert not getattr(read(**{OPTIONS[name].envvar: ""}), name)


def test_a_flag_is_used_though_its_variable_is_empty():
    url = "postgresql://db/triomphe"
    assert read("--database-url", url, TRIOMPHE_DATABASE_URL="").database_url == url
