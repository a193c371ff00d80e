import pytest

from games.messages import admin as a
from games.messages import remedies as r
from games.models import Alias
from games.models.moderation import Audit
from games.services.moderation import secret_access
from games.services.moderation.moderators import at_table
from games.services.moderation.remedies.conduct import RemovePlayer
from games.services.moderation.remedies.contact import MendAddress, ReplacePlayer
from games.services.moderation.remedies.pace import PauseGame
from games.services.moderation.remedies.rewind import Rewind
from games.wording import words_for
from tests.admin.moderators import audited, decide, moderator, refused_as, superuser
from tests.helpers import Inbox, pass_time, person, start_party


@pytest.fixture
def ben(party):
    party.ann.reply("library, suggest plum with the candlestick")
    return moderator("Ben")


@pytest.mark.parametrize("email", ["ben@example.com", "BEN@Example.com", "ben+mod@example.com", "ben@work.example", ""])
def test_someone_seated_may_not_look_even_as_a_superuser(party, email):
    Alias.objects.create(person=party.ben.player.person, email="ben@work.example")
    with refused_as(a.SitsAtTable if email else a.AccountLacksEmail):
        secret_access.look(superuser(email=email), party.row, ["hands"], "Just a peep.")
    assert not Audit.objects.exists()


def test_leaving_or_moving_does_not_unseat(party):
    mo = moderator()
    decide(mo, party, RemovePlayer(party.cat.id))
    decide(mo, party, MendAddress(party.ben.id, "ben@new.example"))
    Inbox("Ben", "ben@new.example").reply("confirm")
    seated = [at_table(user, party.row).seated for user in (moderator("Ben"), moderator("Cat"), mo)]
    assert seated == [True, True, False]


def test_a_rewind_waits_for_another_players_yes(party, ben):
    assert [player.name for player in decide(ben, party, Rewind(1)).asks] == ["Ann", "Cat", "Dev"]
    party.ben.reply("yes")
    assert not party.events("rewound")
    assert party.dev.was_told(r.SuggestionStaysKnown)
    anns = party.ann.last
    party.dev.reply("yes")
    party.ann.reply("yes", to=anns)
    assert len(party.events("rewound")) == 1
    assert "who sits at this table, has decided to take the game back" in party.cat.reads
    assert "and Dev has agreed" in audited()


@pytest.mark.parametrize(
    "remedy", [lambda p: MendAddress(p.cat.id, "zoe@example.com"), lambda p: ReplacePlayer("white", "zoe@example.com")]
)
def test_a_new_address_waits_for_a_yes_from_someone_who_is_told_it(party, ben, remedy):
    decide(ben, party, remedy(party))
    assert not Inbox("Zoe").mails
    assert "Whoever reads zoe@example.com sees the hand" in party.dev.reads
    party.dev.reply("yes")
    assert len(Inbox("Zoe").mails) == 1


def test_other_remedies_need_no_yes_but_say_that_the_moderator_is_seated(party, ben):
    decide(ben, party, PauseGame())
    assert "Ben, who sits at this table, has decided to pause" in party.ann.reads


def test_a_partners_yes_does_not_count(db, clock):
    party = start_party(entrants=[person("Ann", "scarlet"), person("Eve", "scarlet"), person("Ben"), person("Cat")])
    assert decide(moderator("Ann"), party, Rewind(1)).asks == (party.ben.player, party.cat.player)
    party.eve.reply("yes")
    assert not party.events("rewound")


def test_with_nobody_to_ask_it_is_refused(db, clock):
    party = start_party(people=1, bots=("easy", "easy"))
    with refused_as(a.NobodyToAgree):
        decide(moderator("Ann"), party, Rewind(1))


def test_if_more_was_learned_meanwhile_the_player_is_asked_again(party, ben):
    decide(ben, party, Rewind(1))
    party.cat.reply("show candlestick")
    party.dev.reply("yes")
    assert party.dev.was_told(r.CardStaysSeen)
    assert not party.events("rewound")
    party.dev.reply("yes")
    assert party.events("rewound")


def test_a_yes_does_nothing_once_the_moderator_has_lost_the_power(party, ben):
    decide(ben, party, Rewind(1))
    ben.groups.clear()
    party.dev.reply("yes")
    assert party.dev.was_told(r.ProposalDropped)
    assert not party.events("rewound")


def test_a_request_lapses(db, clock):
    party = start_party("pace=none")
    decide(moderator("Ben"), party, Rewind(1))
    pass_time(clock, days=4)
    party.dev.reply("yes")
    assert party.dev.was_told(r.ProposalLapsed)


def test_when_all_say_no_the_table_is_told(party, ben):
    decide(ben, party, Rewind(1))
    party.ann.reply("no")
    assert party.ann.was_told(r.OthersMayAgree)
    party.cat.reply("no")
    party.dev.reply("no")
    assert party.ben.was_told(r.ProposalDropped).turned_down
    assert not party.events("rewound") and not party.row.proposals.exists()


def test_a_request_that_release_1_0_0_left_open_can_be_agreed_to(party, ben):
    decide(ben, party, Rewind(1))
    words, question = words_for(party.row), party.dev.row.question
    terms = [*map(words, question.prompt.terms)]
    old = {"kind": "AskAboutRemedy", "proposal": question.prompt.proposal, "terms": terms}
    party.row.questions.filter(code="remedy").update(data=old, text=words(question.prompt))
    party.row.proposals.update(deed=terms[0], facts=None, remedy={"type": "rewind", "turn": 1})
    party.dev.reply("yes")
    assert party.events("rewound")
