"""What `services.moderation` says."""

from games.words import N_, Message, Prompt


class BeforeRewind(Message):
    remark: Message
    text = N_("From before the rewind: {remark}")


class AskToShare(Prompt):
    dispute: int
    users: tuple[int, ...]
    code = "share"


class AskToRelease(Prompt):
    dispute: int
    inbound: int
    code = "release"


class AskAboutRemedy(Prompt):
    proposal: int
    terms: tuple[str, ...]
    code = "remedy"
