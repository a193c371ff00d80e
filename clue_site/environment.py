"""The environment, and where the data folder is. Importing this writes nothing.

It is also all the settings that the commands without a database have.
"""

from pathlib import Path

import environ

env = environ.Env()
env.read_env(Path.cwd() / ".env", encoding="utf-8-sig")

CLUE_DATA_DIR = Path(env.str("CLUE_DATA_DIR", "").strip() or "data").expanduser().resolve()
CLUE_EDITIONS_DIR = Path(env.str("CLUE_EDITIONS_DIR", "").strip() or CLUE_DATA_DIR / "editions").expanduser()
