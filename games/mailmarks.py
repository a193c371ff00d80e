"""The marks that outgoing mail carries, by which a reply's quote and its game are found again."""

from games.words import N_

MARKER = N_("--- Type your reply above this line ---")
# Translators: it must end in a colon.
REFERENCE_LABEL = N_("Game reference:")
SUBJECT_PREFIX = "Clue: "

KEY_ALPHABET = "abcdefghijklmnopqrstuvwxyz234567"
KEY_LENGTH = 26
# ASCII only: Unicode case folding would let the Kelvin sign pass for a k.
KEY_PATTERN = rf"(?a:[A-Za-z2-7]{{{KEY_LENGTH}}})"
