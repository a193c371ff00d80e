"""docs/python.md is the promise; the packages must offer all of it, and nothing besides."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text()
SECTIONS = dict(re.findall(r"^### `([a-z.]+)`\n(.*?)(?=^##)", PAGE, re.M | re.S))


def test_every_package_that_offers_names_is_on_the_page():
    folder = Path(import_module("games").__file__).parent
    offering = {f"games.{init.parent.name}" for init in folder.glob("*/__init__.py") if "internal" in init.read_text()}
    assert offering == set(SECTIONS)


@pytest.mark.parametrize("package", SECTIONS)
def test_every_offered_name_is_documented(package):
    named = set(re.findall(r"`(\w+)", SECTIONS[package]))
    assert set(import_module(package).__all__) - named == set()


@pytest.mark.parametrize("package", SECTIONS)
def test_every_documented_call_takes_its_arguments_by_those_names_in_that_order(package):
    module = import_module(package)
    leading = re.findall(r"^\| `(\w+)", SECTIONS[package], re.M)
    assert set(leading) <= set(module.__all__)
    for name, arguments in re.findall(r"`(\w+)\((.*?)\)`", SECTIONS[package]):
        if name in module.__all__:
            promised = [argument.partition("=")[0] for argument in arguments.split(", ")]
            signature = inspect.signature(getattr(module, name))
            assert list(signature.parameters)[: len(promised)] == promised, name
            signature.bind(**dict.fromkeys(promised))  # raises if any other argument is required


def test_the_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    printed = capsys.readouterr().out
    assert 98 <= sum(map(int, re.findall(r"(\d+)%", printed))) <= 102
    assert "suggest" in printed
