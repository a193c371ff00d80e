import re

import pytest
from django.core.management import get_commands

from tests.servers import ROOT

OURS = sorted(name for name, app in get_commands().items() if app == "games")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["Serve"], "Did you mean serve?"),
        (["help", "cluedo"], "no command called 'cluedo'"),
        (["migrate", "--fast"], "unrecognized arguments: --fast"),
        (["serve", "--port", "eighty"], "a whole number from 1 to 65535"),
        (["backup"], "required: FILE"),
        (["restore", "absent.backup"], "absent.backup: the file cannot be read"),
    ],
)
def test_a_mistake_is_one_line(clue, arguments, says):
    assert says in clue.refuses(*arguments)


def test_help_and_the_docs_have_every_command(clue):
    assert re.findall(r"^(\w+)  ", clue("help"), re.M) == OURS
    docs = (ROOT / "docs/commands.md").read_text()
    assert [name for name in OURS if f"`{name}`" not in docs] == []


def test_a_moderator_can_be_made_before_the_first_serve(make_site):
    site = make_site()
    site.run("createsuperuser", "--no-input", "--username", "ann", "--email", "ann@example.com")
    assert site.sql("SELECT username FROM auth_user") == [("ann",)]
