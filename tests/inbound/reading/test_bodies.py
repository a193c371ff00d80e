import base64
import quopri

import pytest

from games.inbound.reading import MAX_TYPED_BYTES, read_mail
from games.messages.inbound import MailDamaged, MailEncrypted, OnlyAnAttachment, OnlyAPhoto, TooMuchTyped
from tests.inbound.reading.mails import ORDERS, TURN_TEXT, mail, multipart, part, quoted, read, typed

PHOTO = part(b"\xff\xd8", "image/jpeg", "Content-Disposition: inline; filename=notes.jpg\n")
PGP = "-----BEGIN PGP "
HTML = part("<p>hall</p>", "text/html")


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("ISO-8859-1", "cp1252", "say Zoë’s turn"),
        ("us-ascii", "utf-8", "say Zoë"),
        ("windows-874", "cp874", "say สวัสดี"),
        ("iso-2022-jp", "iso-2022-jp", "say 図書室"),
        ("koi8-r", "koi8-r", "say привет"),
        ("utf-16", "utf-16", "say Zoë"),
        ("unknown-8bit", "utf-8", "say Zoë"),
        ("zlib", "utf-8", "hall"),
        ("punycode", "utf-8", "hall"),
    ],
)
def test_any_charset_is_read(label, codec, text):
    body = base64.encodebytes(text.encode(codec))
    assert typed(part(body, f"text/plain; charset={label}", "Content-Transfer-Encoding: BASE64\n")) == text


def test_bad_bytes_are_replaced_and_nul_is_dropped():
    assert typed(part(b"ha\0ll \xff")) == "hall \ufffd"
    assert typed(part(b"hall \x1b.J\x1bNa", "text/plain; charset=iso-2022-jp-2")).startswith("hall ")


def test_quoted_printable_with_crlf_is_read():
    text = f"{ORDERS} {'and so on ' * 12}."
    content = part(quopri.encodestring(text.encode()), headers="Content-Transfer-Encoding: quoted-printable\n")
    assert read_mail(mail(multipart("mixed", content)).replace(b"\n", b"\r\n"), None).typed == text


def test_flowed_lines_are_joined():
    body = "suggest plum \nwith the rope \n\nsay hi\n> quoted \nhall\n-- \nAnn"
    assert typed(part(body, "text/plain; format=flowed")) == "suggest plum with the rope\n\nsay hi\n\nhall"
    assert typed(part("conserv \natory", "text/plain; format=Flowed; delsp=yes")) == "conservatory"


@pytest.mark.parametrize(
    "content",
    [
        HTML,
        multipart("alternative", part(" \n"), HTML),
        multipart("alternative", part("hall"), part("<p>study</p>", "text/html")),
        multipart("mixed", multipart("related", HTML, PHOTO), PHOTO),
        multipart("mixed", PHOTO, part("hall")),
        multipart("mixed", part(quoted(TURN_TEXT)), PHOTO, part("hall")),
        multipart("mixed", part(mail("study"), "message/rfc822"), HTML),
        multipart("mixed", part("study", headers="Content-Disposition: attachment\n"), HTML),
        multipart("mixed", part("study", 'text/plain; name="notes.txt"'), HTML),
        part(f"{PGP}SIGNED MESSAGE-----\nHash: SHA256\n\nhall\n{PGP}SIGNATURE-----\n\nxyz"),
        multipart("signed", part("hall"), part("xyz", "application/pgp-signature")),
        multipart("mixed", part("hall")).removesuffix(b"--mixed--\n"),
    ],
    ids=range(12),
)
def test_the_body_is_found_among_the_parts(content):
    assert typed(content) == "hall"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (multipart("mixed", part(""), PHOTO), OnlyAPhoto()),
        (multipart("mixed", part(f"Sent from my iPhone\n{quoted(TURN_TEXT)}"), PHOTO), OnlyAPhoto()),
        (multipart("mixed", part(mail("study"), "message/rfc822")), OnlyAnAttachment()),
        (multipart("encrypted", part("Version: 1", "application/pgp-encrypted")), MailEncrypted()),
        (part("xyz", "application/pkcs7-mime; name=smime.p7m"), MailEncrypted()),
        (part("-----BEGIN PGP MESSAGE-----\n\nxyz\n-----END PGP MESSAGE-----"), MailEncrypted()),
        (part("aGFsb", headers="Content-Transfer-Encoding: base64\n"), MailDamaged()),
        (part("hall", "multipart/mixed; boundary=lost"), MailDamaged()),
        (part("é" * (MAX_TYPED_BYTES // 2) + "a"), TooMuchTyped()),
    ],
    ids=range(9),
)
def test_a_mail_that_cannot_be_read_names_the_cause(content, problem):
    received = read(content)
    assert (received.typed, received.problem) == ("", problem)


def test_the_limit_is_on_typed_text_not_on_the_quote():
    assert typed("a" * MAX_TYPED_BYTES + "\n" + quoted(TURN_TEXT * 100)) == "a" * MAX_TYPED_BYTES


def test_our_own_picture_coming_back_is_not_a_photo():
    board = part(b"png", "image/png", "Content-ID: <board>\n")
    assert typed(multipart("related", part(quoted(TURN_TEXT)), board)) == ""


def test_a_photo_with_orders_in_the_subject_is_no_problem():
    assert read(multipart("mixed", PHOTO), subject="hall").problem is None
