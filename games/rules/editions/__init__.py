"""The shelf of editions: those that ship here, and an operator's own."""

from pathlib import Path

from games.rules.cards import Edition
from games.rules.edition_check import check_edition
from games.rules.files import judging, read_text
from games.rules.refusal import SetupError
from games.rules.setup_messages import NoSuchEdition

BUILT_IN = Path(__file__).parent


def edition_files(folder: Path | None = None) -> dict[str, Path]:
    """By name, `classic` first. An operator's file cannot take the name of one that ships here."""
    files = {file.stem: file for file in (BUILT_IN / "classic.toml", *sorted(BUILT_IN.glob("*.toml")))}
    for file in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")) if folder else ():
        files.setdefault(file.stem.lower(), file)
    return files


def load_edition(name: str, folder: Path | None = None) -> Edition:
    files = edition_files(folder)
    if name not in files:
        raise SetupError(NoSuchEdition(name, tuple(files)))
    with judging(files[name].name):
        source = read_text(files[name])
    return check_edition(source, files[name].name)
