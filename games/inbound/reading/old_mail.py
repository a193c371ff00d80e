"""Mail that release 1.0.0 sent. Nothing of its text was stored, so it is known by the shapes of its lines."""

import re

from games.inbound.reading.framing import FREE_TEXT

_WHO = r"(?:you|You|The dummy(?: hand)?|[^\W\d_a-z][^\s:]*+(?: [^\s:]++){0,3}?)"
_LINE = re.compile(
    r"== .+ ==|\*\* [A-Z]|/ \w|For: .+ in \"|Seat \d+: |Square [A-Z]+\d+: |Steps to (?:each|other) room"
    r"|(?:In reach now|In the envelope|Face up|From the game|Edition|Result|Understood|What went wrong|Take care): "
    r"|Your (?:cards|choice|only match|plan|page): |You have (?:seen|shown): |\w+ (?:left|odds): "
    rf"|{_WHO} (?:(?:asked|accused|passed on|held|has at least one of): |(?:said|whispered|noted)[^:]{{0,50}}: \")"
    rf"|{_WHO} (?:showed you the |rolled .{{0,20}}and entered the |took the secret passage to )"
    r"|You (?:are in the|entered the|disproved it, and)|That brought you into"
    r"|The (?:secret passage leads|envelope holds)"
    r"|.{1,30} is dead\. Who did it|If you play your turn without|Send your next turn now|Which room will you try"
    r"|Please answer by |Only the game reads|Each button fills in|.{1,60} Reply Form$|[A-Z][\w ]{0,20}:[ \d]*+[×✓]"
)
# A player may copy one of these, or type one like it.
_LINE_AMONG_OTHERS = re.compile(
    r"(?:Example|To accuse|.{1,60}, reply): |(?:[A-Z]\w+ ){0,2}[A-Z]\w+: (?:(?:[A-Z]\w+|you), )*(?:the [A-Z]|you\b)"
)
_TYPED_LABEL = re.compile(r"(?:Room|Weapon|Suspect|Suggest|Accuse|Show|Move|Go|From|To|With|In|Where|What|Who):")
_LONGEST = 200


def without_old_passages(lines: list[str]) -> list[str]:
    """From its first known line on, a paragraph is ours: the lines between are where it was wrapped."""
    left, start = list(lines), 0
    for end in [*(number for number, line in enumerate(lines) if not line), len(lines)]:
        openings = {n: lines[n][:_LONGEST] for n in range(start, end) if not FREE_TEXT.match(lines[n])}
        sure = [n for n, line in openings.items() if _LINE.match(line)]
        likely = [n for n, line in openings.items() if _LINE_AMONG_OTHERS.match(line) and not _TYPED_LABEL.match(line)]
        if sure or len(likely) > 1:
            first = min(sure + likely)
            left[first:end] = [""] * (end - first)
        start = end + 1
    return left
