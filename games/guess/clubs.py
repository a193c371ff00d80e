"""What a member wants of their club, in their own words."""

from games.guess import features
from games.guess.phrase import Phrase
from games.guess.situation import Guess
from games.orders import kinds as o

LIKELY = 0.5
PLAIN: dict[str, o.Order] = {
    "club_game": o.ClubGame(),
    "club_leave": o.LeaveClub(),
    "every_game": o.EveryGame(True),
    "not_every_game": o.EveryGame(False),
    "standings": o.Standings(),
}


def club_order_in(phrase: Phrase) -> Guess:
    """It has a classifier of its own, behind a few words, so that it costs the reading of moves nothing."""
    if phrase.plays_a_card or not phrase.says("about_a_club"):
        return Guess()
    odds = phrase.language.club_purposes.odds(features.of_sentence(phrase.words, phrase.language.common), {})
    purpose = max(odds, key=odds.__getitem__)
    if purpose == "other" or odds[purpose] < LIKELY:
        return Guess()
    named = o.KeepClub(phrase.values("club_name").get("name", "").strip('"“”„«» '))
    return Guess((PLAIN.get(purpose, named),), sure=purpose == "standings")
