"""The environment, and where the data folder is. Importing this writes nothing.

It is also all the settings that the commands without a database have.
"""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream


class Environment(environ.Env):  # type: ignore[misc]
    """A blank variable is unset, and a value that begins with $ is no reference to another."""

    def __init__(self) -> None:
        super().__init__()
        self.asked_for: set[str] = set()

    def get_value(self, var: str, cast: Any = None, default: Any = "", parse_default: bool = False) -> Any:
        self.asked_for.add(var)
        value = os.environ.get(var, "").strip()
        if not value and default is self.NOTSET:
            raise ImproperlyConfigured(f"{var} must be set.")
        try:
            return self.parse_value(value, cast) if value else default
        except ValueError:
            raise ImproperlyConfigured(f"{var} must be a number, not {value[:40]!r}.") from None

    def misspelt(self) -> dict[str, str]:
        """Each name in `.env` that nothing reads and that is nearly one of ours, with the likely meaning."""
        near = {name: get_close_matches(name, self.asked_for, 1, 0.85) for name in _saved.keys() - self.asked_for}
        return {name: meant[0] for name, meant in sorted(near.items()) if meant and meant[0] not in os.environ}


def read_dot_env(path: Path) -> dict[str, str]:
    """No message quotes a line, which may hold a password."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except OSError as fault:
        raise ImproperlyConfigured(f"{path} cannot be read ({fault.strerror}).") from None
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    for line in lines:
        text = line.original.string
        if line.error or "\0" in text or (line.key and (line.value is None or not line.key.isidentifier())):
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise ImproperlyConfigured(f"{path}, line {number}: write a setting as NAME=value, and a comment after #.")
    return {line.key.upper(): line.value or "" for line in lines if line.key}


def _folder(name: str, default: Path) -> Path:
    try:
        return Path(env.str(name, default)).expanduser().resolve()
    except RuntimeError as fault:
        raise ImproperlyConfigured(f"{name} cannot be used. {fault}") from None


_file = Path.cwd() / ".env"
_saved = read_dot_env(_file) if _file.is_file() else {}
os.environ.update({name: value for name, value in _saved.items() if name not in os.environ})
env = Environment()

CLUE_DATA_DIR = _folder("CLUE_DATA_DIR", Path("data"))
CLUE_EDITIONS_DIR = _folder("CLUE_EDITIONS_DIR", CLUE_DATA_DIR / "editions")
