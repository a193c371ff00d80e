"""A machine is told by its repetition or its speed. A person who keeps trying is always answered."""

from datetime import timedelta

from games.messages.dispatch import LastAnswer, MayBeAMachine
from games.services.dispatch import loops

MUDDLE = ["flibber", "wotsit", "thingummy", "gubbins", "doodah", "whatnot", "gizmo", "widget", "oojah"]


def later(clock, detective, typed):
    clock.shift(timedelta(minutes=1))
    return detective.reply(typed)


def test_a_person_who_keeps_trying_is_always_answered(party, clock):
    attempts = [f"{one} {other}" for one in MUDDLE[:2] for other in MUDDLE]
    assert all(later(clock, party.ben, typed) for typed in attempts)
    assert len(party.ann.mails) == 1


def test_the_same_words_again_and_again_end_in_silence_but_only_for_those_words(party, clock):
    answers = [later(clock, party.ben, f"Ticket {number} flibber gubbins") for number in range(loops.SAME_WORDS + 2)]
    assert sum(map(bool, answers)) == loops.SAME_WORDS
    assert party.ben.was_told(LastAnswer) and party.ann.was_told(MayBeAMachine)
    assert later(clock, party.ben, "help")


def test_answering_at_once_every_time_ends_in_silence_but_a_new_question_is_still_sent(party):
    answers = [party.ann.reply(f"{one} {other}") for one in MUDDLE[:2] for other in MUDDLE]
    assert sum(map(bool, answers)) <= loops.AT_ONCE + 1 < len(answers)
    assert party.ann.reply("accuse plum with the knife in the library")
    assert party.ann.row.question.code == "confirm_accusation"


def test_forged_mail_with_no_key_cannot_use_up_a_players_answers(party, clock):
    for number in range(loops.RESENDS + 2):
        party.ann.send(party.ann.compose(f"status {number}"))
    assert len(party.ann.mails) <= 1 + loops.RESENDS
    assert later(clock, party.ann, "status")
