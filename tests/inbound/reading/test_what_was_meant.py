"""Only what the person typed and meant is read."""

import base64

import pytest
from asn1crypto.cms import ContentInfo

from games.inbound.reading.endings import learn, without_learnt
from games.messages.inbound import MailEncrypted
from tests.inbound.reading.mails import SUBJECT, TURN_HTML, TURN_TEXT, multipart, part, quoted, read, typed

MOVE = "library, suggest plum with the knife"


@pytest.mark.parametrize(
    "struck",
    [
        "<s>accuse</s>",
        "<DEL>accuse <b>plum</b></DEL>",
        "<strike><strike>accuse</strike> plum</strike>",
        '<span style="text-decoration: line-through"><span>accuse</span> plum</span>',
        '<font style="text-decoration-line:line-through">accuse</font>',
        "<p><s>accuse</p><p>plum</s></p>",
        '<style>p {x: y} .gone {text-decoration: line-through}</style><i class="a gone">accuse</i>',
    ],
)
def test_what_is_struck_out_is_not_read_though_the_text_part_shows_it_plain(struck):
    html = part(f"<div>hall</div>{struck}<div>say hi</div>", "text/html")
    for content in (html, multipart("alternative", part("hall\naccuse plum\nsay hi"), html)):
        assert typed(content).split() == ["hall", "say", "hi"]


@pytest.mark.parametrize("struck", ["~~accuse plum~~", "".join(f"{letter}\u0336" for letter in "accuse plum")])
def test_plain_text_can_be_struck_out_too(struck):
    assert typed(f"hall\n{struck}") == "hall"


@pytest.mark.parametrize(
    "ending",
    [
        "\n\nAnnabel Lee\nPlanning Officer\nTown Hall\nTel: 555 0100",
        "\nAnnabel Lee\nThe Library\n+44 20 7946 0000",
        "\n\nHead of Kitchen\n4 Mill Lane, Exton EX1 2AB",
        "\n\nAnn Green",
        "\n\nGreen & White Ltd, College Green. This\nemail is confidential, and meant only for you.",
        "Sent from my T-Mobile 5G Device",
        "Sent via the Samsung Galaxy S21, an AT&T 5G smartphone",
    ],
)
@pytest.mark.parametrize(
    "below", ["", f"\n\n{quoted(TURN_TEXT)}\n\n{'_' * 30}\nExton Ltd, 4 College Green"], ids=["", "footer"]
)
def test_signatures_and_footers_name_no_card(ending, below):
    assert read(MOVE + ending + below, sender="Ann Green <ann@example.com>").typed == MOVE


@pytest.mark.parametrize(
    "text",
    ["say ring me on 0117 496 0000\nor come to Mill Road", "Library\nGreen\nRope", "hall\n\naway until 2027-01-03"],
)
def test_orders_are_not_taken_for_a_signature(text):
    assert read(text, sender="Ann Green <ann@example.com>").typed == text


def test_a_postscript_below_a_signature_is_read():
    assert typed("hall\n\nAnn Lee\nTel: 555 0100\nPS say hi") == "hall\n\nPS say hi"


def after(mails, last):
    endings = {}
    for earlier in mails:
        endings = learn(earlier, endings)
    return without_learnt(last, endings, lambda line: line in ("Rope", "Mrs White"))


def test_what_ends_several_different_mails_is_a_signature():
    ending = "\n\nFriends of the Town Hall\nMrs White"
    assert after([f"study{ending}", f"done{ending}"], f"lounge{ending}") == "lounge"
    assert after([f"study{ending}", f"done{ending}"], ending.strip()) == ""
    assert after([f"study{ending}"] * 5, f"lounge{ending}") == f"lounge{ending}"


@pytest.mark.parametrize("habit", ["Rope", "say good night", "if nobody has one I would like to accuse"])
def test_an_order_that_is_often_repeated_is_no_signature(habit):
    mails = [f"{room}\n{habit}\nThe Old Library Cafe" for room in ("hall", "study", "lounge", "kitchen")]
    assert after(mails[:-1], mails[-1]) == f"kitchen\n{habit}"


@pytest.mark.parametrize(
    "header",
    [
        f"-------- İletilen İleti --------\nKonu: {SUBJECT}\nTarih: 4 Oca 2027 09:12\nKimden: clue@example.org\n",
        f"De : Clue <clue@example.org>\nEnvoyé : lundi 4 janvier 2027 09:12\nÀ : Ann\nObjet : {SUBJECT}\n",
        f"Sendandi: Clue <clue@example.org>\nViðtakandi: Ann\nEfni: {SUBJECT}",
    ],
)
@pytest.mark.parametrize("text", ["say good luck", "Room: Hall"])
def test_the_header_just_above_our_mail_is_not_typed_in_any_language(header, text):
    assert typed(f"{text}\n{header}\n{TURN_TEXT}") == text


def test_words_that_are_only_indented_are_typed():
    indented = f'<blockquote style="margin:0 0 0 40px;border:none;padding:0px">{MOVE}</blockquote>'
    assert typed(part(f"{indented}<blockquote>{indented}{TURN_HTML}</blockquote>", "text/html")) == MOVE


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Go to the hall comma suggest Plum full stop", "Go to the hall, suggest Plum."),
        ("say I love a Victorian period drama", "say I love a Victorian period drama"),
    ],
)
def test_dictated_punctuation_is_punctuation(said, meant):
    assert typed(said) == meant


def test_eight_bit_text_with_no_charset_is_read_as_windows_wrote_it():
    assert typed(part("I’d go to the café".encode("cp1252"), "text/plain")) == "I’d go to the café"


def smime(content_type, content):
    wrapper = ContentInfo({"content_type": content_type, "content": content}).dump()
    headers = "Content-Disposition: attachment; filename=smime.p7m\nContent-Transfer-Encoding: base64\n"
    return part(base64.encodebytes(wrapper), "application/pkcs7-mime; name=smime.p7m", headers)


def test_a_body_that_is_signed_or_named_is_still_the_body():
    inner = {"content_type": "data", "content": part(MOVE)}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
    assert typed(smime("signed_data", signed)) == MOVE
    assert read(smime("data", b"sealed")).problem == MailEncrypted()
    assert typed(part(f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{MOVE}", "application/pgp")) == MOVE
    assert typed(part(MOVE, "text/html", "Content-Disposition: inline; filename=message.htm\n")) == MOVE
