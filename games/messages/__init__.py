"""The kinds of message that services say, with their English. Importing this lets any stored one be loaded."""

from importlib import import_module
from pkgutil import iter_modules

import games.play.follow  # noqa: F401 - with it come the kinds of the rules, the parser and play

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
