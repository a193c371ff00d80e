"""What must hold after the drill. Each check yields its complaints, and has ways to spoil the evidence for it."""

import json
import re
from collections import Counter, defaultdict

from games.play.record import read_record
from games.play.verify import faults
from games.rules import events as e


def games_ended(evidence):
    """Every game has ended, and its record checks out against the fingerprint in its opening mail"""
    yield from (f"game {game} has not ended" for game in evidence.running)
    openings = {delivery.address: delivery.text for delivery in reversed(evidence.deliveries)}
    for game_id, text in evidence.records.items():
        record, game = read_record(text)
        yield from (f"game {game_id}: {fault}" for fault in faults(game, record.fingerprint))
        for address in evidence.seats[game_id].values():
            if record.fingerprint not in re.sub(r"\s", "", openings.get(address, "")):
                yield f"the first mail to {address} does not hold the fingerprint"


def handled_once(evidence):
    """Every accepted reply was handled exactly once"""
    stored = defaultdict(list)
    for inbound in evidence.inbound:
        stored[inbound["message_id"]].append(inbound)
    answers = Counter(
        (mail["address__email"], mail["prompted"]) for mail in evidence.mails if mail["kind"] != "to_host"
    )
    for reply in (reply for reply in evidence.replies if reply.accepted):
        if [inbound["state"] for inbound in stored[reply.message_id]] != ["handled"]:
            yield f"{reply.message_id} is stored as {[inbound['state'] for inbound in stored[reply.message_id]]}"
            continue
        (inbound,) = stored[reply.message_id]
        played, answered = inbound["outcome"] == "accepted", answers[reply.sender, inbound["received"]]
        if played and reply.echo:
            yield f"{reply.message_id} was played, though its turn was over"
        if played and evidence.notes[reply.note] != 1:
            yield f"{reply.message_id} was played, and its note is kept {evidence.notes[reply.note]} times"
        if answered > 1 or (played and reply.needs_answer and not answered):  # idle answers have a quota
            yield f"{reply.message_id} was answered {answered} times"
    yield from (f"the web server took {note!r} and lost it" for note in evidence.visits if evidence.notes[note] != 1)


def all_mailed(evidence):
    """Everyone who was due was mailed"""
    arrived, told = {(delivery.address, delivery.message_id) for delivery in evidence.deliveries}, defaultdict(set)
    for mail in evidence.mails:
        if mail["state"] == "sent" and (mail["address__email"], mail["message_id"]) in arrived:
            told[mail["address__email"]].add(mail["as_of"])
        else:
            yield f"a mail ({mail['kind']}, {mail['state']}) to {mail['address__email']} did not arrive"
    # From the events alone, so that a mail which never reached the outbox is missed too.
    for game_id, text in evidence.records.items():
        seats = evidence.seats[game_id]
        game = read_record(text)[1]
        planned = {n for each, n in evidence.planned if each == game_id}
        if game.table.options.in_rounds:  # no turn is asked for singly
            planned = {event.n for event in game.events}
        for seat, first, last, why in _occasions(game.events, seats, planned):
            if seat in seats and not any(first <= n <= last for n in told[seats[seat]]):
                yield f"{seats[seat]} was not told of {why} at event {first}"


def _occasions(events, seats, planned):
    """A seat, the events as of which it must have a mail, and why."""
    began = {}
    for event in events:
        match event:
            case e.TurnBegan():
                began[event.seat] = event.n
            case e.TurnEnded() | e.Accused() if event.seat in began and event.n not in planned:
                yield event.seat, began.pop(event.seat), event.n - 1, "their turn"
            case e.Shown():
                yield event.to, event.n, events[-1].n, "a card"
            case e.Ended():
                yield from ((seat, event.n, event.n, "the end") for seat in seats)


def repeats_alike(evidence):
    """A repeated mail has the same Message-ID"""
    ids = defaultdict(set)
    for delivery in evidence.deliveries:
        ids[delivery.address, delivery.reply_to].add(delivery.message_id)
    for mail in evidence.mails:
        ids[mail["address__email"], mail["kind"], mail["as_of"], mail["prompted"]].add(mail["message_id"])
    yield from (f"one mail to {key[0]} has {len(found)} Message-IDs" for key, found in ids.items() if len(found) > 1)


def nobody_timed_out(evidence):
    """Nobody was timed out by the outage or the wrong clock"""
    yield from (f"somebody was timed out in game {game}" for game in evidence.timed_out)
    if not evidence.deadlines_passed:
        yield "no deadline fell within the outage, so it proved nothing"


def clocks_run(evidence):
    """The wrong clock put off no deadline"""
    yield from (f"game {game} was left with a deadline far ahead" for game in evidence.far_deadlines)


def recovered(evidence):
    """The site came back from each fault by itself"""
    yield from (f"no sweep ran after: {fault}" for fault in evidence.stalls)


def _played(evidence):
    answered = {reply.message_id for reply in evidence.replies if reply.needs_answer}
    inbound = next(
        each for each in evidence.inbound if each["outcome"] == "accepted" and each["message_id"] in answered
    )
    return inbound, next(reply for reply in evidence.replies if reply.message_id == inbound["message_id"])


def _answer_twice(evidence):
    inbound, reply = _played(evidence)
    evidence.mails.append({"address__email": reply.sender, "prompted": inbound["received"], "kind": "answer"})


def _change_a_seed(evidence):
    game, text = evidence.records.popitem()
    evidence.records[game] = json.dumps(json.loads(text) | {"seed": "0" * 64})


def _forget_a_mail(evidence):
    address = next(mail["address__email"] for mail in evidence.mails if mail["kind"] == "ending")
    end = max(mail["as_of"] for mail in evidence.mails if mail["address__email"] == address)
    evidence.mails = [mail for mail in evidence.mails if (mail["address__email"], mail["as_of"]) != (address, end)]


def _lose_a_mail(evidence):
    lost = evidence.deliveries[-1].message_id
    evidence.deliveries = [delivery for delivery in evidence.deliveries if delivery.message_id != lost]


SPOILERS = {
    games_ended: (lambda evidence: evidence.running.append("any"), _change_a_seed),
    handled_once: (
        lambda evidence: evidence.inbound.remove(_played(evidence)[0]),
        lambda evidence: evidence.inbound.append(_played(evidence)[0]),
        lambda evidence: evidence.notes.pop(_played(evidence)[1].note),
        lambda evidence: setattr(_played(evidence)[1], "echo", True),
        _answer_twice,
    ),
    all_mailed: (_lose_a_mail, _forget_a_mail),
    repeats_alike: (
        lambda evidence: evidence.deliveries.append(evidence.deliveries[0]._replace(message_id="<new@game.example>")),
        lambda evidence: evidence.mails.append(evidence.mails[0] | {"message_id": "<new@game.example>"}),
    ),
    nobody_timed_out: (lambda evidence: evidence.timed_out.append("any"),),
    clocks_run: (lambda evidence: evidence.far_deadlines.append("any"),),
    recovered: (lambda evidence: evidence.stalls.append("any"),),
}
