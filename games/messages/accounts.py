"""What `services.accounts` says."""

from collections.abc import Iterator

from django.urls import reverse

from games.messages.notices import Link, Notice, Purpose
from games.words import N_, Reason, Words, gettext


class LineEmpty(Reason):
    what: str  # "name" or "title"
    code = "empty"

    def template(self, words: Words) -> str:
        return gettext("The name is empty.") if self.what == "name" else gettext("The title is empty.")


class LineTooLong(Reason):
    what: str
    limit: int
    length: int
    code = "too_long"

    def template(self, words: Words) -> str:
        if self.what == "name":
            return gettext("A name can have {limit} characters, and this one has {length}.")
        return gettext("A title can have {limit} characters, and this one has {length}.")


class NotAnAddress(Reason):
    typed: str
    code = "bad_address"
    text = N_('"{typed}" is not an email address.')


class OurOwnAddress(Reason):
    email: str
    code = "our_address"
    text = N_("{email} is the game's own address, which holds every hand. Use another one.")


class MayNotHost(Reason):
    email: str
    code = "not_a_host"
    text = N_("{email} cannot host games on this server. Ask whoever runs it.")


class TooManyGames(Reason):
    most: int
    code = "too_many_games"
    text = N_("One host can open {most} games a day. Try again tomorrow.")


class TooManyInvitations(Reason):
    most: int
    code = "too_many_invitations"
    text = N_("One host can send {most} invitations a day. Try again tomorrow.")


class CannotBeInvited(Reason):
    email: str
    code = "not_invited"
    text = N_("{email} cannot be sent an invitation just now.")


class CannotBeAsked(Reason):
    email: str
    code = "not_asked"
    text = N_("{email} cannot be sent a confirmation just now. One address gets three a day at most.")


class TooManySignIns(Reason):
    email: str
    most: int
    code = "too_many_sign_ins"
    text = N_("{most} links have been asked for today for {email}, which is all. Use the latest, or try tomorrow.")


class SignInLink(Notice):
    key: str
    purpose = Purpose.SIGN_IN
    subject = N_("your sign-in link")
    text = N_(
        "This link opens all your games. It works once, within an hour. Keep it to yourself.\n\n"
        "If you did not ask for it, do nothing."
    )

    def links(self, words: Words) -> Iterator[Link]:
        yield Link(gettext("Sign in"), reverse("sign-in-link", args=[self.key]))
