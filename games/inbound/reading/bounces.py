"""What a bounce says: who could not be reached, and whether for good."""

import re
from dataclasses import dataclass, field, replace

from games.inbound.reading.heading import ADDRESS, Heading
from games.inbound.reading.parts import Part
from games.mailmarks import SUBJECT_PREFIX
from games.outbound.faults import Undeliverable, verdict

_DAEMON = re.compile(r"\b(?:mailer[-_ ]?daemon|mail[-.]daemon|mdaemon)\b|(?:^|[<\s])post_?master(?:[@>]|$)", re.I)
_SUBJECT = re.compile(
    r"undeliver(?:able|ed)|delivery (?:status|fail|has failed|delayed)|mail delivery (?:fail|system)|returned mail"
    r"|failure notice|warning: (?:message|could not send)|unzustellbar|non remis|non recapitabile|onbestelbaar",
    re.IGNORECASE,
)
_RETURNED_COPY = re.compile(
    r"^(?:[ -]*+(?:original message|below (?:this line )?is a copy|this is a copy of|the header of the original)"
    r"|received:|return-path:|message-id:)|type your reply above",
    re.IGNORECASE | re.MULTILINE,
)
_STATUS = re.compile(r"(?<![\d.])[245]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
_REPLY_CODE = re.compile(r"(?<![\w.=-])([45])[025]\d(?=[ :,-])")
_DELAYED = re.compile(r"delay|will (?:retry|keep trying|continue)|not yet been delivered|temporar|warning only", re.I)
_SENDING_LIMIT = re.compile(r"\b5\.4\.5\b|limit for sending|sending (?:limit|quota)", re.IGNORECASE)
_FOR_GOOD = re.compile(
    r"permanent|unknown|no such|not (?:found|listed|recogni[sz]ed|exist)|n.t (?:be )?(?:found|exist)|disabled|invalid",
    re.IGNORECASE,
)
_LONGEST = 32 * 1024
_DIAGNOSIS = 300  # characters; further on, a notice gives advice that would suit any fault


@dataclass(frozen=True)
class Bounce:
    permanent: bool
    recipients: tuple[str, ...]  # in lower case; empty if the bounce names nobody
    status: str  # such as "5.1.1"; "" if the bounce gives none
    given_up: bool = field(default=True, compare=False)  # if not, it is only a warning of delay
    over_limit: bool = field(default=False, compare=False)  # our own provider gave up on it, for its sending limit


def looks_like_bounce(mail: Part, heading: Heading) -> bool:
    return bool(
        _DAEMON.search(heading.sender or mail.header("from"))
        or _SUBJECT.match(heading.subject)
        or mail.header("x-failed-recipients")
    )


def read_bounce(mail: Part, heading: Heading, text: str) -> Bounce | None:
    """For machine mail. None for an auto-reply, a receipt or a notice of success."""
    for part in mail.walk():
        if part.kind in ("message/delivery-status", "message/global-delivery-status"):
            report = part.text()[:_LONGEST]
            if re.search(r"^action ?:", report, re.IGNORECASE | re.MULTILINE):
                return _from_report(report)
        elif part.kind in ("message/disposition-notification", "message/feedback-report"):
            return None
    return _from_notice(mail, heading, text) if looks_like_bounce(mail, heading) else None


def _from_report(report: str) -> Bounce | None:
    bounces = []
    for block in re.split(r"\n\r?\n", report.lower()):
        lines = re.sub(r"\n[ \t]+", " ", block).splitlines()
        fields = {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        action, diagnosis = fields.get("action", ""), fields.get("diagnostic-code", "")
        if not action or action.startswith(("delivered", "relayed", "expanded")):
            continue
        status = _status(f"{fields.get('status', '')} {diagnosis}")
        given_up = not action.startswith("delayed")
        # After forwarding, the original recipient is the address that the game knows.
        named = ADDRESS.findall(f"{fields.get('original-recipient', '')} {fields.get('final-recipient', '')}")
        over_limit = action.startswith("failed") and bool(_SENDING_LIMIT.search(f"{status} {diagnosis}"))
        bounces.append(Bounce(given_up and _is_dead(status, diagnosis), tuple(named), status, given_up, over_limit))
    worst = [bounce for bounce in bounces if bounce.permanent] or bounces
    if not worst:
        return None
    recipients = dict.fromkeys(address for bounce in worst for address in bounce.recipients)
    return replace(worst[0], recipients=tuple(recipients))


def _from_notice(mail: Part, heading: Heading, text: str) -> Bounce:
    notice = _RETURNED_COPY.split(text[:_LONGEST], maxsplit=1)[0]
    status = _status(notice)
    ours = {heading.sender, *heading.delivered_to, *(address for _, address in heading.to)}
    named = ADDRESS.findall(mail.header("x-failed-recipients").lower()) or [
        address for address in ADDRESS.findall(notice.lower()) if address not in ours and not _DAEMON.search(address)
    ]
    # The subject is cut where ours begins: a game's title says nothing about delivery.
    delayed = _DELAYED.search(heading.subject.partition(SUBJECT_PREFIX)[0]) or _DELAYED.search(notice)
    cause = _STATUS.search(notice) or _REPLY_CODE.search(notice) or _FOR_GOOD.search(notice)
    diagnosis = notice[notice.rfind("\n", 0, cause.start()) + 1 :][:_DIAGNOSIS] if cause else ""
    over_limit = not delayed and bool(_SENDING_LIMIT.search(notice))
    permanent = bool(cause) and not delayed and not over_limit and _is_dead(status, diagnosis)
    return Bounce(permanent, tuple(dict.fromkeys(named)), status, not delayed, over_limit)


def _status(text: str) -> str:
    codes: list[str] = _STATUS.findall(text) + [f"{first}.0.0" for first in _REPLY_CODE.findall(text)]
    return next((code for code in codes if not code.endswith(".0.0")), codes[0] if codes else "")


def _is_dead(status: str, diagnosis: str) -> bool:
    return verdict(550, f"{status} {diagnosis}") is Undeliverable
