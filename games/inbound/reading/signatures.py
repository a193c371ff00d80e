"""What a mail program or a server adds to the typed text. Sign-offs that people type are left for the order parser."""

import re

from games.inbound.reading.framing import FREE_TEXT
from games.words.signs import in_any_language

_DEVICES = r"iPhone|iPad|Android|Galaxy|Samsung|BlackBerry|Huawei|Xperia|Outlook|Yahoo|Proton ?Mail|Windows|Mail"
_TAGLINE = re.compile(
    r"[-_*( ]{0,4}(?:"
    r"Sent (?:from|with|via|using|on the (?:go|move)) .*|Get (?:Outlook|BlueMail|TypeApp) for .*|Yahoo Mail: .*"
    r"|Envoyé (?:de|depuis|à partir|avec) .*|(?:Obtenir|Télécharge[rz]) Outlook .*"
    r"|Von meinem .* gesendet\.?|Gesendet (?:von|mit) .*|Diese Nachricht wurde von meinem .*|Outlook für .*"
    r"|Enviado (?:desde|de|do|a partir|con|com) .*|(?:Obtener|Obter(?: o)?) Outlook .*"
    r"|Inviato d(?:a|al) .*|(?:Verstuurd|Verzonden) (?:vanaf|vanuit|met|via) .*|Outlook voor .*"
    r"|Sendt fra .*|Skickat från .*|Lähetetty .*|Wysłane z .*|Odesláno z .*|Trimis de pe .*"
    r"|Отправлено (?:с|из) .*|Надіслано з .*|Στάλθηκε από .*|נשלח מ.*|发自我的.*|從我的.*傳送|.*から送信|.*에서 보냄"
    rf"|(?:{_DEVICES})\S* .*(?:gönderildi|küldve)|(?i:sent from my (?:{_DEVICES}|phone|mobile|tablet)\b.*)"
    r")"
)
# Some Android programs lose the line break in front of it.
_JOINED_TAGLINE = re.compile(
    rf"Sent (?:from|via) (?:my |the )?(?:(?:{_DEVICES})(?: Galaxy| Mail| smartphone| device| for \w+)*"
    rf"|(?:[A-Z0-9][^ ]* |an? |device on ){{1,10}}(?i:{_DEVICES}|smartphone|device|tablet|phone|network))\.?$"
)
_PLACEHOLDER = re.compile(
    r"\[(?:image|cid):[^\]]*\]|<[^<>]+\.(?:png|jpe?g|gif|heic)>|(?:\[\d+\] ?|<)(?:https?|mailto):\S+|Links:"
    r"|-----BEGIN PGP SIGNED MESSAGE-----|Hash: SHA\d+"
)
_SIGNATURE_STARTS = ("--", "- --", "—", "–", "-----BEGIN PGP SIGNATURE-----")
_LONGEST = 200
_NOTICE = re.compile(
    r"\b(?:registered (?:office|address|in England|in Scotland|charity|company|number)|intended (?:recipient|addressee)"
    r"|(?:intended|meant) (?:only|solely) for|received (?:this|it)[\w -]{0,20} in error|scanned for viruses"
    r"|this (?:e-?mail|message)[\w ,()]{0,50} (?:confidential|privileged)|checked for viruses|virus-free"
    r"|originated (?:from )?outside|consider the environment|you received this message because"
    r"|sitz der gesellschaft|amtsgericht|vertrauliche|ce message[\w ,]{0,50} confidentiel|aviso legal)",
    re.IGNORECASE,
)
_CONTACT = re.compile(
    r"(?i:^(?:tel|tél|telefon|telephone|phone|mobile?|cell|fax|office|direct|[tmfp])\b[.: ]{1,4}[+(\d][-\d(). ]{5})"
    r"|(?<![\w/=.-])(?:\+\d[-\d(). ]{8,}|\(?\d{3}\)?[-. ]\d{3}[-. ]\d{4}|0\d{2,4} \d{3,4} ?\d{3,4})(?![\w/-])"
    r"|\b[A-Z]\w+ (?:Road|Rd|Street|Lane|Avenue|Ave|Drive|Boulevard|Blvd)\b|\b[A-Z]{1,2}\d\d? \d[A-Z]{2}\b"
    r"|, [A-Z]{2} \d{5}\b|^www\."
)
_ORDER_WORDS = re.compile(rf"\b{in_any_language('order_words')}\b|(?-i:\bI\b)|^p\.? ?s\b", re.IGNORECASE)


def starts_signature(line: str) -> bool:
    return line in _SIGNATURE_STARTS


def without_additions(line: str) -> str | None:
    """None if the whole line is the program's."""
    if _PLACEHOLDER.fullmatch(line) or (len(line) <= _LONGEST and _TAGLINE.fullmatch(line)):
        return None
    joined = _JOINED_TAGLINE.search(line, max(0, len(line) - _LONGEST))
    return line[: joined.start()].rstrip() if joined else line


def has_order_words(line: str) -> bool:
    return bool(FREE_TEXT.match(line) or _ORDER_WORDS.search(line))


def without_signatures(lines: list[str], sender_name: str) -> list[str]:
    """Without legal notices, and blocks that give a name and how to reach its owner, though nothing marks them."""
    left, start, names = list(lines), 0, sender_name.lower().replace(",", " ").split()
    first_typed = next((number for number, line in enumerate(lines) if line), 0)
    for end in [*(number for number, line in enumerate(lines) if not line), len(lines)]:
        paragraph = [line[:_LONGEST] for line in lines[start:end]]
        if (cut := _signature_start(paragraph, names, start == first_typed)) >= 0:
            left[start + cut : end] = (line if _is_postscript(line) else "" for line in lines[start + cut : end])
        start = end + 1
    return left


def _is_postscript(line: str) -> bool:
    return line.lower().replace(".", "").startswith(("ps ", "ps:"))


def _signature_start(paragraph: list[str], names: list[str], is_first: bool) -> int:
    """-1 if the paragraph has none. It is known by a sign, and reaches up as far as a name, or the last orders."""
    plain = [not has_order_words(line) for line in paragraph]
    named = [at for at, line in enumerate(paragraph) if plain[at] and _is_name(line, names)]
    signs = [at for at, line in enumerate(paragraph) if plain[at] and _CONTACT.search(line)]
    if paragraph and FREE_TEXT.match(paragraph[0]) and not named:
        return -1
    if notice := _NOTICE.search(text := " ".join(paragraph)):
        at = next(at for at in range(len(paragraph)) if len(" ".join(paragraph[: at + 1])) > notice.start())
        signs += [at] * (not FREE_TEXT.match(paragraph[at]) and len(text) > len(notice[0]))
    # Their full name, on a line of its own below what they typed.
    signs += [at for at in named if (at or not is_first) and len(names) > 1 and _is_whole_name(paragraph[at], names)]
    if not signs:
        return -1
    start = min(signs)
    while start > is_first and plain[start - 1] and start not in named:
        start -= 1
    return 0 if start == 1 and 0 in named else start


def _is_name(line: str, names: list[str]) -> bool:
    """As in "Annabel Lee", from Ann."""
    words = line.lower().replace(",", " ").split()
    return 0 < len(words) <= 5 and any(word.startswith(name) for word in words[:2] for name in names[:1])


def _is_whole_name(line: str, names: list[str]) -> bool:
    return set(names) <= set(line.lower().replace(",", " ").split())
