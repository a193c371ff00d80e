"""Change some settings in `.env`, and keep the rest as it was typed."""

import io
import tempfile
from pathlib import Path

from dotenv.parser import parse_stream


def save(path: Path, values: dict[str, str]) -> None:
    """The values must need no quoting. The file is replaced whole, by one that only its owner can read."""
    path = path.resolve()
    before = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
    newline = "\r\n" if "\r\n" in before else "\n"
    text, left = "", dict(values)
    for line in parse_stream(io.StringIO(before, newline="")):
        typed, name = line.original.string, (line.key or "").upper()
        if name not in values:
            text += typed
        elif name in left:  # a second line for the name would win, and is dropped
            text += f"{typed.removesuffix(typed.lstrip())}{name}={left.pop(name)}{newline}"
    if text and not text.endswith("\n"):
        text += newline
    text += "".join(f"{name}={value}{newline}" for name, value in left.items())
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        draft.write_bytes(text.encode())
        draft.replace(path)
