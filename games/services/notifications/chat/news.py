"""One post about a game. It is made from a spectator's view and a spectator's messages, and from nothing else."""

from dataclasses import dataclass

from games import store
from games.display import prompts
from games.display.briefing import brief
from games.display.narration import story
from games.messages.channels import ChatCutShort, ChatSaysPaused
from games.models import Game
from games.models.channels import Feed
from games.services.clocks.deadlines import is_paused
from games.services.notifications.chat.services import Service
from games.wording import words_for

LONGEST = 1900  # Discord takes 2,000 characters
LONGEST_LINE = 600


@dataclass(frozen=True)
class News:
    text: str  # empty if there is none
    told: dict[str, int | str]  # the feed's columns once it has gone


def news_for(feed: Feed, game: Game, service: Service) -> News:
    roster = store.roster(game)
    view, names, words = roster.view(None), roster.names, words_for(roster)
    words.zone = game.zone
    briefing, paused = brief(view, names), is_paused(roster.holds) and not view.table.over
    waiting = "paused" if paused else f"{briefing.waiting_for} {briefing.waiting_for_card}"
    told: dict[str, int | str] = {"told_event": view.events[-1].n, "told_message": roster.last_message}
    told["told_waiting"] = waiting
    untold = store.messages_for(game, None).filter(id__gt=feed.told_message)
    notices = [(message.after_event + 0.5, words(message.says)) for message in untold]

    def lines(plain: bool) -> list[str]:
        entries = story(view, names, feed.told_event, plain=plain)
        moves = [(entry.n, " ".join(entry.lines)) for entry in entries if entry.lines and not entry.undone]
        in_order = sorted([*moves, *notices], key=lambda each: each[0])
        return [service.text(line[:LONGEST_LINE]) for _, line in in_order]

    body = lines(plain=False)
    if not body and waiting == feed.told_waiting:
        return News("", told)
    now = words(ChatSaysPaused()) if paused else prompts.headline(view, briefing, names)
    head, foot = service.text(game.heading, bold=True), service.text(now, bold=True)
    if not _fits(head, *body, foot):
        body = lines(plain=True)
    cut = service.text(words(ChatCutShort()))
    while body and not _fits(head, *body, foot):
        body = [cut, *body[2:]] if len(body) > 1 else []
    return News("\n".join([head, *body, foot]), told)


def _fits(*lines: str) -> bool:
    return len("\n".join(lines).encode("utf-16-le")) // 2 <= LONGEST
