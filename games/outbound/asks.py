"""What a mail asks for: cards owed, the turn, the next plan."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.display import prompts
from games.display.briefing import Briefing, Owed
from games.display.examples import Example, accusing, done, suggesting, turn_after
from games.display.narrator import throw
from games.messages.guesses import NotUnderstood
from games.messages.notices import Purpose
from games.outbound import rounds
from games.outbound.blocks import Block, Button, Buttons, Labelled, Section, Text
from games.outbound.recipient import Recipient
from games.play.messages import WholeTurn
from games.words import Message, to_type

FEWEST_ROOMS = 3  # that get buttons


def blank_accusation() -> str:
    """A tap must never be enough to lose the game, so the cards are left for the player to type."""
    return to_type("I accuse SUSPECT with the WEAPON in the ROOM")


def asked(to: Recipient) -> Section:
    """One reply can settle it all, so there is one example, and one row of buttons."""
    briefing = to.briefing
    blocks: list[Block] = [Text(_card_owed(to, owed)) for owed in briefing.owed]
    buttons = [button for owed in briefing.owed for button in _card_buttons(to, owed)]
    if briefing.step:
        blocks.append(Text(" ".join(_turn(to))))
        buttons += _turn_buttons(to)
    deadline = _deadline(to, with_stakes=to.purpose in (Purpose.OPENING, Purpose.REMINDER))
    ahead = [Text(_("Add your next turn too, beginning AFTER THAT."), "small")] * (briefing.step in ("move", "suggest"))
    if briefing.step == "close" and to.view.planning:
        ahead = [Text(_("After DONE, add your two turns for the next round."), "small")]
    return Section([*blocks, *_examples(to), *ahead, Buttons(buttons), *deadline], "ask")


def still_asked(to: Recipient) -> Section:
    """For an answer that leaves things as the last mail had them."""
    briefing = to.briefing
    owing = _("You still owe {seat:who} a card: {cards:the or}.")
    said = [to.say(owing, seat=owed.to, cards=owed.choice) for owed in briefing.owed]
    if briefing.step == "move":
        said += _turn(to) if to.knows_whose_turn else (_("It is still your turn."), *_turn(to))
    elif briefing.step == "suggest":
        said.append(_("It is still your turn: you may make a suggestion."))
    elif briefing.step:
        said.append(_("It is still your turn: you may accuse, or end it."))
    needs_example = to.facts.refusal and not isinstance(to.facts.refusal, NotUnderstood)  # which brings its own
    return Section([Text(" ".join(said)), *(_examples(to) if needs_example else ()), *_deadline(to)])


def _card_owed(to: Recipient, owed: Owed) -> str:
    said = [to.say(_("{seat:who} asked about {cards:the}."), seat=owed.to, cards=owed.cards)]
    if len(owed.choice) == 1:
        said.append(to.say(_("You must show {card:the}, your only match."), card=owed.default))
        said += [] if to.view.shown else [_("I ask anyway, or a quick answer would give that away.")]
    else:
        again, new = _("{card:the} (shown them before)"), pgettext("a card to show, in a list", "{card:the}")
        choice = [to.words.fill(again if card in owed.seen else new, card=card) for card in owed.choice]
        text = _("Show {cards:or}. If you do not choose, it is {default:the}.")
        said.append(to.say(text, cards=choice, default=owed.default))
    return " ".join([*said, *[_("The table is waiting for it.")] * owed.awaited])


def _card_buttons(to: Recipient, owed: Owed) -> Iterator[Button]:
    for card, orders in owed.orders.items():
        note = to.say(_("Show {seat:who}"), seat=owed.to)
        yield Button(to.view.edition.short(card), orders, to.page(show=card, to=owed.to), note)


def _turn(to: Recipient) -> Iterator[str]:
    """Where the turn stands, and what it offers."""
    briefing, rooms = to.briefing, [room for room, _steps in to.briefing.rooms]
    lines = [line for line in prompts.turn_lines(to.view, briefing, to.names) if line.kind != "asked"]
    if briefing.standing:
        yield to.say(_("Nobody could disprove {theory}."), theory=to.voice.theory(briefing.standing))
    if briefing.dice and rooms and briefing.step == "move":
        yield to.say(_("You rolled {throw}, enough for {rooms:the or}."), throw=throw(briefing.dice), rooms=rooms)
        lines = [line for line in lines if line.kind not in ("where", "reach")]
    elif briefing.dice and briefing.step == "move" and not briefing.boxed_in:
        short = _("You rolled {throw}, not enough to reach a room. Name one, and I walk you there over the next turns.")
        yield to.say(short, throw=throw(briefing.dice))
        lines = [line for line in lines if line.kind not in ("where", "advice")]
    elif briefing.must_roll and not briefing.boxed_in and (briefing.may_stay or briefing.passage):
        yield to.say(_ways_without_a_roll(briefing), room=to.view.place, other=briefing.passage)
        lines = [line for line in lines if line.kind not in ("where", "stay", "passage", "advice")]
    for line in lines:
        if line.kind == "reach" and rooms:
            yield to.say(_("You can reach {rooms:the or}."), rooms=rooms)
        elif line.kind != "choose" or briefing.step != "move":
            yield line


def _ways_without_a_roll(briefing: Briefing) -> str:
    if not briefing.passage:
        return _("You may stay in {room:the} and suggest, or name another room and I roll for you.")
    if briefing.may_stay:
        return _("You may stay in {room:the}, take the passage to {other:the}, or name a room and I roll for you.")
    return _("From {room:the}, take the secret passage to {other:the}, or name another room and I roll for you.")


def _examples(to: Recipient) -> Iterator[Block]:
    view, briefing, example = to.view, to.briefing, to.briefing.example
    orders = [owed.orders[owed.default] for owed in briefing.owed]
    orders += [example.orders] if example and briefing.step and example != done() else []
    if orders:
        yield Labelled(_("For example:"), ". ".join(orders) + ".", "orders")
    if briefing.step == "close" and not (example and example.kind == "accuse"):
        sure = briefing.standing if briefing.standing and view.cleared.isdisjoint(briefing.standing) else None
        accusation = accusing(view.edition, *sure).orders if sure else blank_accusation()
        yield Labelled(_("To accuse:"), accusation, "orders")
    if briefing.step and (briefing.step != "move" or example == done()):
        yield Labelled(_("To end your turn:"), done().orders, "orders")
    if briefing.may_use_key and (order := _key_order(to)):
        yield Labelled(_("To use the key, begin:"), order, "orders")
    if briefing.step == "move":
        lines = prompts.distance_lines(view, briefing, to.names)
        yield from (Text(line, "small") for line in lines if line.kind != "steps")


def _key_order(to: Recipient) -> str | None:
    table, edition = to.view.table, to.view.edition
    if to.briefing.locked:
        return to_type("unlock {room:the}", edition, room=to.briefing.locked[0])
    taken = {table.tokens[seat] for seat in table.seats}
    empty = next((room for room, _steps in reversed(to.briefing.further) if room not in taken), None)
    return empty and to_type("lock {room:the}", edition, room=empty)


def _turn_buttons(to: Recipient) -> Iterator[Button]:
    briefing, example = to.briefing, to.briefing.example
    if briefing.step == "close" or (example and example.kind == "accuse"):
        yield Button(_("Accuse"), blank_accusation(), note=_("You name the cards"))
    yield from _room_buttons(to)
    if briefing.must_roll and not briefing.boxed_in:
        yield Button(_("Roll"), to_type("roll"), note=_("Then choose"))
    if briefing.step != "move" or briefing.boxed_in:
        yield Button(_("Done"), done().orders, note=_("End my turn"))


def _room_buttons(to: Recipient) -> Iterator[Button]:
    """The example's room comes first, as not all may fit."""
    view, briefing, best = to.view, to.briefing, to.briefing.example and to.briefing.example.room
    rooms: dict[str, str] = {}
    if briefing.step == "suggest" or briefing.may_stay or (not briefing.step and view.me in view.table.may_stay):
        rooms[view.place] = _("Ask here")
    if passage := briefing.passage if briefing.step else view.edition.board.passages.get(view.place):
        rooms[passage] = _("By the passage")
    rooms |= {room: _("In reach") for room, _steps in briefing.rooms if room not in rooms}
    for room, steps in () if briefing.boxed_in else briefing.further:
        if len(rooms) < FEWEST_ROOMS or room == best:
            rooms[room] = ngettext("{steps} step", "{steps} steps", steps).format(steps=steps)
    for room in sorted(rooms, key=lambda room: room != best):
        made = suggesting(view, room, to.deduced)
        form = to.page(room=room, suspect=made.suspect, weapon=made.weapon)
        orders = made.orders if briefing.step else _two_turns(to, made)
        yield Button(view.edition.short(room), orders, form, rooms[room])


def _deadline(to: Recipient, with_stakes: bool = False) -> Iterator[Block]:
    if not to.deadline:
        return
    if not with_stakes:
        text = _("Please answer by {when:deadline}.")
    elif not to.briefing.step:
        text = _("Please answer by {when:deadline}. After that I choose for you, if the table is waiting.")
    elif to.briefing.step == "close":
        text = _("Please answer by {when:deadline}. After that your turn ends, as I never accuse for you.")
    elif to.player.seat.manual:
        text = _("Please answer by {when:deadline}. After that I only walk for you.")
    else:
        text = _("Please answer by {when:deadline}. After that I take one turn for you, but never accuse.")
    yield Text(to.words.fill(text, when=to.deadline), "small")


def waiting(to: Recipient) -> Section:
    """For a seat that is not asked for its turn: whom play waits for, and the seat's own plan."""
    view, briefing, plan = to.view, to.briefing, to.facts.plan
    said = []
    if briefing.owed_by and to.player.present:
        said.append(to.say(_("I will write as soon as you have your card from {seat:who}."), seat=briefing.owed_by))
    elif not (briefing.owed or to.facts.paused or to.knows_whose_turn):
        said.append(prompts.waiting(view, briefing, to.names))
    blocks: list[Block] = [*map(Text, said)]
    if plan and not briefing.out:
        blocks.append(Labelled(_("Your plan:"), to.words(plan), "orders"))
        if seen := [card for card in view.seen if card in _named_in(plan)]:
            blocks.append(Text(to.say(_("Take care: it names {cards:the}, which you have been shown."), cards=seen)))
        elif to.facts.understood:
            blocks.append(
                Text(_("It plays when your turn comes. New orders replace it, and CANCEL drops it."), "small")
            )
        blocks += _keeping_ahead(to, plan)
    return Section(blocks)


def _keeping_ahead(to: Recipient, plan: Message) -> Iterator[Block]:
    """Once a turn has been played, and the plan is down to its last."""
    example = to.briefing.example
    if to.facts.understood or to.facts.paused or not (to.cards_seen and example and isinstance(plan, WholeTurn)):
        return
    if not (plan.later or plan.orders.accusation):
        yield Text(_("That is its last turn. To stay ahead, send two new ones, or add one that begins AFTER THAT."))
        yield Labelled(_("For example:"), f"{_two_turns(to, example)}.", "orders")


def _named_in(plan: Message) -> tuple[str, ...]:
    if not isinstance(plan, WholeTurn):  # a sentence that release 1.0.0 queued
        return ()
    return (*plan.orders.ways, *(plan.orders.suggestion or ()), *(plan.orders.accusation or ()))


def plan_invitation(to: Recipient) -> Section:
    example = to.briefing.example
    invitation = _("Send your next two turns now, and each plays the moment it comes.")
    waits = prompts.waiting(to.view, to.briefing, to.names)
    blocks: list[Block] = [Text(rounds.invitation(to) if to.view.planning else f"{waits} {invitation}")]
    if example:
        blocks.append(Labelled(_("For example:"), f"{_two_turns(to, example)}.", "orders"))
    return Section(
        [*blocks, Buttons([*_turn_buttons_ahead(to)]), *(rounds.closing(to) if to.view.planning else ())], "ask"
    )


def _two_turns(to: Recipient, first: Example) -> str:
    second = turn_after(to.view, first, to.deduced)
    if not second:
        return first.orders
    return to_type("{first}. After that {second}", first=first.orders, second=second.orders)


def _turn_buttons_ahead(to: Recipient) -> Iterator[Button]:
    if to.briefing.example and to.briefing.example.kind == "accuse":
        yield Button(_("Accuse"), blank_accusation(), note=_("You name the cards"))
    else:
        yield from _room_buttons(to)
