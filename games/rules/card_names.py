"""How names are compared and listed, and the words that no card may be called."""

import unicodedata

from games.rules.cards import Card

APOSTROPHES = "'’‘ʼ`"
# Accents, and the optional vowel signs of Hebrew and Arabic. Other scripts' marks are letters in all but name.
ACCENTS = (range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x660), range(0xFE00, 0xFE10), range(0x20D0, 0x2100))

# It never grows, or an edition file that an earlier release took would be refused.
ORDER_WORDS = frozenset(
    """
    a accusation accuse again an and at auto away back but by cancel confirm dispute done dummy else envelope erase
    example extend go have help history i if in into invite is it join lock manual mark maybe me mend move my myself no
    not note nudge of off ok okay on or pass passage pause peek play please quiet rematch replace resign resume roll
    room same say show skip start status stay suggest suggestion tell thanks the then timezone tips to try unlock unmark
    unsubscribe wait walk was whisper with yes you
    address as bot bots call called card change disproves easy game hour hours link new nobody normal preset sharp
    classic duel family grand quick
    """.split()  # noqa: SIM905
)


def fold(text: str) -> str:
    """A name without case, accents or punctuation, in any script: "Mrs. Béa-Lou" is "mrs bea lou"."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(unicodedata.normalize("NFC", "".join(map(_folded, letters))).split())


def _folded(letter: str) -> str:
    if letter.isalnum() and letter not in APOSTROPHES:
        return letter
    category = unicodedata.category(letter)
    if letter in APOSTROPHES or category == "Cf" or any(ord(letter) in accents for accents in ACCENTS):
        return ""
    return letter if category.startswith("M") else " "


def spellings(card: Card) -> frozenset[str]:
    """The folded names by which a card is known."""
    return frozenset(map(fold, (card.id, card.name, card.short, *card.nicknames))) - {""}
