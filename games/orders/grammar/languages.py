"""Choosing a language, which can be asked for in any of them."""

from games.orders import kinds
from games.orders.grammar.notation import Clause, Doubt, Meaning, Rules
from games.orders.messages import NoSuchLanguage
from games.rules.card_names import fold
from games.words.folders import described

RULES = Rules()

ASKING = " | ".join(sorted({fold(words) for each in described().values() for words in each.asking}, reverse=True))

for _code, _language in described().items():
    _name = " | ".join(map(fold, _language.called))
    RULES.means(kinds.Language(_code), f"({ASKING}) [:] ({_name}) | ({_name}) &(please)")


@RULES.reads(f"({' | '.join(fold(each.asking[0]) for each in described().values())}) [:] [_] $")
def unknown(clause: Clause) -> list[Meaning]:
    return [Doubt(NoSuchLanguage())]
