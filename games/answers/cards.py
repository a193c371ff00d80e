"""Questions about cards: those held, seen, shown and still possible."""

from collections.abc import Iterator

from games.answers import turn
from games.answers.base import AnswerLine, Standpoint
from games.orders.kinds import Ask
from games.rules.cards import KINDS, Edition
from games.rules.events import Suggested
from games.words import N_, Message


class AboutHand(AnswerLine):
    sentences = {
        "held": N_("You hold {cards:the}."),
        "face_up": N_("Face up for all to see: {cards:the}."),
        "none_owed": N_("You owe nobody a card just now."),
        "choice": N_("You can show {cards:the or} to {seats:seat}."),
        "only": N_("The only card that you can show to {seats:seat} is {cards:the}."),
    }


def hand(here: Standpoint, ask: Ask) -> Iterator[Message]:
    yield AboutHand("held", here.view.hand)
    if face_up := here.view.table.face_up:
        yield AboutHand("face_up", face_up)


def owed(here: Standpoint, ask: Ask) -> Iterator[Message]:
    for debt in here.view.owed:
        choice = here.view.showable(debt)
        yield AboutHand("choice" if len(choice) > 1 else "only", choice, (debt.to,))
    if not here.view.owed:
        yield AboutHand("none_owed")


class AboutEnvelope(AnswerLine):
    sentences = {
        "known": N_("In the envelope: {cards[0]:the}, {cards[1]:the} and {cards[2]:the}."),
        "suspect": N_("Suspects still possible: {cards:short commas}."),
        "weapon": N_("Weapons still possible: {cards:short commas}."),
        "room": N_("Rooms still possible: {cards:short commas}."),
        "blank": N_("In this game the notebook rules out only your own cards and any face up. The rest is up to you."),
        "held": N_("It is not {cards:the}: you hold that card."),
        "face_up": N_("It is not {cards:the}: that card lies face up."),
        "seen": N_("It is not {cards:the}: {seats:seat} showed you that card, which rules it out."),
        "ruled_out": N_("It is not {cards:the}: your notebook has ruled that out."),
        "open": N_("It could still be {cards:the}, as far as your notebook goes."),
        "certain": N_("It must be {cards:the}."),
    }


def possible(here: Standpoint, ask: Ask) -> Iterator[Message]:
    if envelope := here.view.envelope:
        yield AboutEnvelope("known", envelope)
        return
    if ask.cards:
        yield from (_standing_of(here, card) for card in ask.cards)
    else:
        yield from (AboutEnvelope(kind, here.notebook.left[kind]) for kind in KINDS)
    if here.notebook.level == "blank" and not here.view.cleared.issuperset(ask.cards or here.view.edition.cards):
        yield AboutEnvelope("blank")


def _standing_of(here: Standpoint, card: str) -> Message:
    view = here.view
    if card in view.seen:
        return AboutEnvelope("seen", (card,), (view.seen[card],))
    if card in view.cleared:
        return AboutEnvelope("held" if card in view.hand else "face_up", (card,))
    left = here.notebook.left[view.edition.kinds[card]]
    return AboutEnvelope("certain" if left == (card,) else "open" if card in left else "ruled_out", (card,))


class AboutShowing(AnswerLine):
    sentences = {
        "seen": N_("You were shown {cards:the} by {seats:seat}."),
        "nothing_seen": N_("Nobody has shown you a card yet."),
        "nothing_from": N_("You have been shown no card by {seats:seat or}."),
        "to_come": N_("You are waiting for a card from {seats:seat}."),
        "overheard": N_(
            "What {seats[0]:seat} showed {seats[1]:seat} is known only to them, but it was {cards:the or}."
        ),
        "overheard_owed": N_(
            "Only {seats[0]:seat} and {seats[1]:seat} will know which card is shown, but it will be {cards:the or}."
        ),
        "showed": N_("You showed {cards:the} to {seats:seat}."),
        "showed_nothing": N_("You have shown nobody a card yet."),
        "nothing_to": N_("You have shown no card to {seats:seat or}."),
    }


def shown(here: Standpoint, ask: Ask) -> Iterator[Message]:
    """The latest first."""
    view = here.view
    named = tuple(seat for seat in here.seats_in(ask) if seat != view.me)
    between = [i for i in view.inquiries if i.seat in named and i.disprover in named]
    if between and (latest := between[-1]).disprover:
        still_owed = any(debt.suggestion == latest.n for debt in view.table.debts)
        yield AboutShowing(
            "overheard_owed" if still_owed else "overheard", latest.cards, (latest.disprover, latest.seat)
        )
        return
    seen = [(holder, card) for card, holder in reversed(list(view.seen.items())) if holder in named or not named]
    for holder in dict(seen):
        yield AboutShowing("seen", tuple(card for by, card in seen if by == holder), (holder,))
    if not seen:
        yield AboutShowing("nothing_from" if named else "nothing_seen", seats=named)
    if debt := view.table.debt_to(view.me):
        yield AboutShowing("to_come", seats=(debt.holder,))


def showed(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view = here.view
    named = tuple(seat for seat in here.seats_in(ask) if seat != view.me)
    by_seat = {seat: tuple(card for card, to in view.shown.items() if seat in to) for seat in named or view.table.seats}
    yield from (AboutShowing("showed", cards, (seat,)) for seat, cards in by_seat.items() if cards)
    if not any(by_seat.values()):
        yield AboutShowing("nothing_to" if named else "showed_nothing", seats=named)


class AboutSuggestion(AnswerLine):
    sentences = {
        "none": N_("Nobody has made a suggestion yet."),
        "none_by": N_("There has been no suggestion from {seats:seat or} yet."),
        "none_by_you": N_("You have made no suggestion yet."),
        "theirs": N_("The last suggestion by {seats:seat} was {cards[0]:the} with {cards[1]:the} in {cards[2]:the}."),
        "yours": N_("Your last suggestion was {cards[0]:the} with {cards[1]:the} in {cards[2]:the}."),
        "stood": N_("Nobody could disprove it."),
        "disproved": N_("It was disproved by {seats:seat}."),
        "with_card": N_("It was disproved by {seats:seat}, who showed you {cards:the}."),
        "by_you": N_("You disproved it."),
        "by_your_card": N_("You disproved it with {cards:the}."),
        "passed": N_("Before that, {seats:seat} passed."),
    }


def last(here: Standpoint, ask: Ask) -> Iterator[Message]:
    view, named = here.view, here.seats_in(ask)
    made = (e.n for e in here.events if isinstance(e, Suggested) and (e.seat in named or not named))
    if not (n := next(made, None)):
        yield AboutSuggestion("none_by_you" if named == (view.me,) else "none_by" if named else "none", seats=named)
        return
    inquiry = next(inquiry for inquiry in view.inquiries if inquiry.n == n)
    yield AboutSuggestion("yours" if inquiry.seat == view.me else "theirs", inquiry.cards, (inquiry.seat,))
    if not inquiry.disprover:
        yield AboutSuggestion("stood")
        return
    unseen, seen = ("by_you", "by_your_card") if inquiry.disprover == view.me else ("disproved", "with_card")
    cards = (inquiry.card,) if inquiry.card else ()
    yield AboutSuggestion(seen if cards else unseen, cards, (inquiry.disprover,))
    if passed := tuple(seat for seat in inquiry.passed if seat != view.me):
        yield AboutSuggestion("passed", seats=passed)


class AboutCard(AnswerLine):
    sentences = {
        "suspect": N_("{cards:name} is one of the {number} suspects."),
        "weapon": N_("The {cards:short} is one of the {number} weapons."),
        "room": N_("The {cards:short} is one of the {number} rooms."),
        "suspects": N_("The suspects are {cards:name}."),
        "weapons": N_("The weapons are {cards:the}."),
        "rooms": N_("The rooms are {cards:the}."),
    }


class AlsoCalled(Message):
    nicknames: tuple[str, ...]  # the edition's own
    text = N_("You may also write: {nicknames:commas}.")


def card(here: Standpoint, ask: Ask) -> Iterator[Message]:
    return about_cards(here.view.edition, ask)


def about_cards(edition: Edition, ask: Ask) -> Iterator[Message]:
    for each in ask.cards:
        kind = edition.kinds[each]
        yield AboutCard(kind, (each,), number=len(edition.decks[kind]))
        if nicknames := edition.cards[each].nicknames:
            yield AlsoCalled(nicknames)
    if not ask.cards:
        yield from (AboutCard(f"{kind}s", deck) for kind, deck in edition.decks.items())


class Hint(AnswerLine):
    sentences = {
        "blank": N_("I have no hint for you: in this game the notebook is blank, and all the thinking is yours."),
        "facts": N_("I may draw no conclusions for you: in this game the notebook only records what you see and hear."),
        "solved": N_("You have solved it: it must be {cards[0]:the} with {cards[1]:the} in {cards[2]:the}."),
        "likeliest": N_("The odds favour {cards:the}."),
        "try": N_("To learn something new, suggest {cards[0]:the} with {cards[1]:the} in {cards[2]:the}."),
        "tips": N_("HELP TIPS lists a good detective's habits."),
    }


def hint(here: Standpoint, ask: Ask) -> Iterator[Message]:
    """No more than the notebook shows at the game's level."""
    view, book = here.view, here.notebook
    if view.table.over or view.me in view.table.out:
        yield from turn.todo(here, ask)
        return
    settled = tuple(cards[0] for cards in book.left.values() if len(cards) == 1)
    if len(settled) == len(KINDS):
        yield Hint("solved", settled)
        return
    if book.level != "deduce":
        yield Hint(book.level)
    else:
        chances = {row.card: row.chance or 0 for row in book.rows}
        yield from [AboutEnvelope("certain", settled)] * bool(settled)
        leaders = (_leader(cards, chances) for cards in book.left.values() if len(cards) > 1)
        if likeliest := tuple(filter(None, leaders)):
            yield Hint("likeliest", likeliest)
    example = here.briefing.example
    if book.level != "blank" and example and example.suspect and example.weapon and example.room:
        yield Hint("try", (example.suspect, example.weapon, example.room))
    else:
        yield Hint("tips")


def _leader(cards: tuple[str, ...], chances: dict[str, float]) -> str | None:
    first, second, *_ = sorted(cards, key=chances.__getitem__, reverse=True)
    return first if round(chances[first], 2) > round(chances[second], 2) else None
