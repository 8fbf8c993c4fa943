"""compose.yaml as Compose reads it, and the same services as plain processes on loopback."""

import os
import subprocess

import yaml

from scripts.programs import find_compose
from tests.harness import ROOT, Client, Process, find_program

SECRETS = {"POSTGRES_PASSWORD": "postgres-secret", "REDIS_PASSWORD": "redis-secret"}
REQUIRED = SECRETS | {"PUBLIC_URL": "https://cards.example"}


def compose_config(variables):
    """Runs `docker compose config` with only these variables, whatever the developer's .env has."""
    env = {name: value for name, value in os.environ.items() if name not in {*REQUIRED, "LISTEN"}}
    command = [*find_compose(), "--file", "compose.yaml", "--env-file", os.devnull, "config"]
    return subprocess.run(command, cwd=ROOT, env=env | variables, capture_output=True, text=True)


def compose_file():
    done = compose_config(REQUIRED)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)


def compose_services():
    return compose_file()["services"]


def readdress(text, addresses):
    for old, new in addresses.items():
        assert old in text, f"{old} is no longer in {text}"
        text = text.replace(old, new)
    return text


class Proxy(Process):
    """nginx with deploy/nginx.conf, in front of servers named as in compose.yaml."""

    def __init__(self, nodes):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Client.connect(self.url)
        self.folder.chmod(0o755)  # started by root, its workers run as nobody
        addresses = {f"{name}:8000": f"127.0.0.1:{node.port}" for name, node in nodes.items()}
        addresses["listen 8080"] = f"listen 127.0.0.1:{self.port}"
        addresses[" /tmp/"] = f" {self.folder}/"
        config = readdress((ROOT / "deploy/nginx.conf").read_text(), addresses)
        (self.folder / "nginx.conf").write_text(config)

    def command(self):
        places = ["-p", self.folder, "-c", self.folder / "nginx.conf"]
        return [find_program("nginx"), *places, "-g", "daemon off;"]

    def close(self):
        self.api.http.close()
        super().close()
