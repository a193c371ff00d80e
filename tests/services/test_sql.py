"""The plain statements must read and write exactly what the ORM does."""

import pytest
from django.utils import timezone

from games import store
from games.models import Clock, Event, Game, Inbound, Mail, Player, Seat, sql


def values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_rows_are_read_as_the_orm_reads_them(party):
    party.ann.reply("library, white with the rope, done\nnext turn: hall, plum with the knife")
    for model in (Game, Seat, Player, Event, Clock, Mail, Inbound):
        ours, theirs = sql.select(model, "ORDER BY id"), model.objects.order_by("id")
        assert ours and [*map(values, ours)] == [*map(values, theirs)]


def test_rows_are_written_as_the_orm_reads_them(party):
    words = "100% 'quoted'; %s -- 李"
    mails = [Mail(game_id=party.id, kind=kind, facts={"a": [words, None]}, due_at=timezone.now()) for kind in "abc"]
    sql.insert(mails)
    mails[1].error, mails[1].idle, mails[1].due_at = words, True, None
    sql.update(mails[1], "idle", "due_at", "error")
    assert [values(Mail.objects.get(id=mail.id)) for mail in mails] == [*map(values, mails)]


def test_a_game_that_is_not_there_is_the_usual_error(db):
    with pytest.raises(Game.DoesNotExist):
        store.fetch("nothing")
