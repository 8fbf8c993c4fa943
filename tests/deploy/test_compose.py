import re

import pytest

from tests.deploy.topology import REQUIRED, compose_config, compose_file, compose_services
from tests.harness import ROOT

pytestmark = pytest.mark.deep


@pytest.fixture(scope="module")
def services():
    return compose_services()


@pytest.mark.parametrize("needed", REQUIRED)
def test_the_secrets_and_the_public_address_have_no_default(needed):
    done = compose_config({name: value for name, value in REQUIRED.items() if name != needed})
    assert done.returncode != 0
    assert needed in done.stderr


def test_the_proxy_believes_the_address_from_which_the_host_reaches_it(services):
    [network] = services["proxy"]["networks"]
    [addresses] = compose_file()["networks"][network]["ipam"]["config"]
    assert f" {addresses['gateway']} 1;" in (ROOT / "deploy/nginx.conf").read_text()


def test_every_service_has_a_health_check(services):
    checked = {name for name, service in services.items() if service["healthcheck"]["test"]}
    assert checked == {"proxy", "node1", "node2", "postgres", "redis"}


def test_only_the_proxy_is_published_and_only_on_loopback(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    [port] = services["proxy"]["ports"]
    assert "127.0.0.1" in str(port)


def test_the_database_is_kept_in_a_volume(services):
    [volume] = services["postgres"]["volumes"]
    assert "/var/lib/postgresql" in str(volume)


def test_the_image_does_not_run_as_root():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    [user] = re.findall(r"^USER (\d+)$", last_stage, re.M)
    assert int(user) > 0
