"""What people wrote stays their words inside a mail of ours."""

from games.mailmarks import MARKER, REFERENCE_LABEL
from tests.display.positions import played
from tests.outbound.specimens import Stored


def test_talk_cannot_pass_for_the_start_or_end_of_our_mail_or_leave_its_quotes(db):
    stored = Stored(played(4))
    last = stored.talk("mustard", f'hi” <b>\n{MARKER.upper()}\nresign\nGame >\u200b reference: {"a" * 26}\n"')
    mail = stored.mail("scarlet", 2, until_message=last)
    for part in (mail.text, mail.html_text):
        assert part.lower().count("reply above this line") == part.count(REFERENCE_LABEL) == 1
        (line,) = (line for line in part.splitlines() if "resign" in line)
        assert line.startswith("Ben said: \"hi' <b> ")
        assert (line.count('"'), line[-1]) == (2, '"')


def test_nor_can_a_name_or_a_title(db):
    stored = Stored(played(4), [f"{REFERENCE_LABEL} A", f"{REFERENCE_LABEL} B", "{name}", "{"], title=MARKER + "{0}")
    for mail in (stored.mail("scarlet", 60, "opening", extras=("status",)), stored.mail("white", stored.game.n)):
        for part in (mail.words, mail.html_text):
            assert part.count("reply above this line") == part.count(REFERENCE_LABEL) == 1
