"""What a mail program adds below the typed text. Sign-offs that people type are left for the order parser."""

import re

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
_JOINED_TAGLINE = re.compile(rf"Sent from (?:my )?(?:{_DEVICES})(?: Galaxy| Mail| smartphone| device| for \w+)*\.?$")
_PLACEHOLDER = re.compile(
    r"\[(?:image|cid):[^\]]*\]|<[^<>]+\.(?:png|jpe?g|gif|heic)>|(?:\[\d+\] ?|<)(?:https?|mailto):\S+|Links:"
    r"|-----BEGIN PGP SIGNED MESSAGE-----|Hash: SHA\d+"
)
_SIGNATURE_STARTS = ("--", "- --", "—", "–", "-----BEGIN PGP SIGNATURE-----")
_LONGEST = 200


def starts_signature(line: str) -> bool:
    return line in _SIGNATURE_STARTS


def without_additions(line: str) -> str | None:
    """None if the whole line is the program's."""
    if _PLACEHOLDER.fullmatch(line) or (len(line) <= _LONGEST and _TAGLINE.fullmatch(line)):
        return None
    joined = _JOINED_TAGLINE.search(line, max(0, len(line) - _LONGEST))
    return line[: joined.start()].rstrip() if joined else line
