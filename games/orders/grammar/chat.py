"""A table's chat. A webhook's address never gets as far as the grammar: see `parser.chat_order`."""

from games.orders import kinds
from games.orders.grammar.clubs import CLUB, club_in
from games.orders.grammar.notation import Clause, Meaning, Rules

RULES = Rules()

CHAT = "(chat | webhook | discord | slack)"


@RULES.reads(f"{CHAT} (off | url=(X)) [whose=(for {CLUB})]")
@RULES.reads(f"{CHAT} whose=(for {CLUB}) [:] (off | url=(X))")
@RULES.reads(f"((turn | switch) off | disconnect) [the] {CHAT} [whose=(for {CLUB})]")
def chat(clause: Clause) -> list[Meaning]:
    return [kinds.Chat(clause.typed("url"), club_in(clause) if clause.part("whose") else None)]
