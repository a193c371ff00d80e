"""The clauses that a sentence may be made of. Of two that fit the same words, the earlier wins."""

from games.orders.grammar import chat, chatter, clubs, languages, lobby, personal, questions, showing, turn

RULES = (
    *languages.RULES,
    *turn.RULES,
    *showing.RULES,
    *personal.RULES,
    *questions.RULES,
    *clubs.RULES,
    *lobby.RULES,
    *chat.RULES,
    *chatter.RULES,
)
NEW_GAME_RULES = (*RULES, *lobby.DETAILS, *clubs.DETAILS)
# A player may well be called Frances.
KNOWN_WORDS = frozenset(word for rule in NEW_GAME_RULES if rule not in languages.RULES for word in rule.words)
