"""The plain forms of a question. In people's own words, questions are read by games.guess."""

from typing import get_args

from games.orders import kinds
from games.orders.grammar.notation import Aside, Clause, Meaning, Rules
from games.orders.grammar.phrases import named

RULES = Rules()
TOPICS: dict[str, kinds.Topic] = {f"question={topic}": topic for topic in get_args(kinds.Topic)}

for word in kinds.ONE_WORD_TOPICS:
    RULES.means((Aside.REQUEST, kinds.Ask(word)), word)

EVERYDAY: dict[kinds.Topic, str] = {
    "hand": """((send | show) [me] [the | my] | my) (cards | hand) | what are my cards | remind me of my cards
        | (what | which) cards (do i have | have i got)""",
    "turn": "(whose | whos) (turn | go) is it | is it my (turn | go) [yet] | who are we waiting (for | on)",
    "where": "where am i",
    "games": """[(send | show | list) [me]] [all] my games | overview
        | (what | which) [of my] games (are waiting | wait) [(for | on) me] | what games am i (in | playing)""",
    "plan": "(whats | what is) my plan",
    "todo": "what are my options",
    "rules": "how do (i | you) play | how does (this | it) work",
}
for topic, words in EVERYDAY.items():
    RULES.means((Aside.REQUEST, kinds.Ask(topic)), words)


@RULES.reads("topic=(O) cards=(([the] (S | W | R)){0,6}) seats=((for (S | P)){0,6})")
def question(clause: Clause) -> list[Meaning] | None:
    topic = TOPICS.get(clause.meant("topic").lower())
    cards, seats = (tuple(name[0] for name in named(clause, part)) for part in ("cards", "seats"))
    return [Aside.REQUEST, kinds.Ask(topic, cards, seats)] if topic else None
