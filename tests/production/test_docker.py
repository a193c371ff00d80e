"""The Docker files, read without an engine."""

import json
import re
import shutil
import subprocess

import pytest

from tests.servers import ROLES, ROOT

DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()


@pytest.fixture
def services(tmp_path):
    for compose in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(compose[0]) and not subprocess.run([*compose, "version"], capture_output=True).returncode:
            break
    else:
        pytest.skip("Docker Compose is not installed")
    folder = shutil.copytree(ROOT / "docker", tmp_path / "docker")
    example = (folder / "env.example").read_text().replace(":PASSWORD@", ":pa$sword@")
    (folder / ".env").write_text(example.replace("=\n", f"={'0123456789abcdef' * 4}\n"))
    config = [*compose, "--profile", "tls", "config", "--format", "json"]
    return json.loads(subprocess.run(config, cwd=folder, capture_output=True, check=True).stdout)["services"]


def test_compose_runs_the_commands_that_are_tested_with_settings_that_production_accepts(services, make_site):
    ours = {name: service for name, service in services.items() if service["image"] == "clue-by-mail"}
    assert {name: service["command"][1:] for name, service in ours.items()} == ROLES
    assert "sword@" in ours["web"]["environment"]["EMAIL_URL"]
    assert services["caddy"]["profiles"] == ["tls"]
    assert not any("ports" in services[store] for store in ("postgres", "redis"))
    assert "CLUE_PRODUCTION = True" in make_site(**ours["web"]["environment"]).run("diffsettings")


def test_every_queue_has_a_worker(settings):
    queues = [queue for command in ROLES.values() if command[0] == "worker" for queue in command[2].split(",")]
    assert sorted(queues) == sorted(settings.CLUE_QUEUES)


def test_every_role_is_documented_word_for_word():
    hosting = (ROOT / "docs/hosting.md").read_text()
    assert [command for command in ROLES.values() if f"`clue {' '.join(command)}`" not in hosting] == []


def test_the_image_is_not_root_and_checks_its_health():
    last_stage = DOCKERFILE.rpartition("\nFROM ")[2]
    assert re.findall(r"^USER (.*)", last_stage, re.M) == ["clue"]
    assert re.search(r"^HEALTHCHECK .*\n.*/healthz", last_stage, re.M)


def test_the_image_is_given_the_files_that_it_copies_and_no_others():
    copied = {name for line in re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.M) for name in line.split()}
    assert copied == set(re.findall(r"^!(.*)", (ROOT / "docker/Dockerfile.dockerignore").read_text(), re.M))
    assert all((ROOT / name).exists() for name in copied)
