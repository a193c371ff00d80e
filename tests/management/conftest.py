import os
import sys
from unittest.mock import patch

import pytest

from clue_site import cli


class Terminal:
    """The `clue` command, run in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, *arguments):
        with patch.object(sys, "argv", ["clue", *map(str, arguments)]), patch.dict(os.environ):
            cli.main()
        return self.capsys.readouterr().out

    def refuses(self, *arguments):
        """Returns the line that it exits with."""
        with pytest.raises(SystemExit) as leaving:
            self(*arguments)
        assert isinstance(leaving.value.code, str)
        assert "\n" not in leaving.value.code
        return leaving.value.code


@pytest.fixture
def clue(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Terminal(capsys)
