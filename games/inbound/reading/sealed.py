"""Mail that is signed in S/MIME's opaque way: not secret, only wrapped. The signature is not checked."""

from asn1crypto.cms import ContentInfo  # type: ignore[import-untyped]

KINDS = ("application/pkcs7-mime", "application/x-pkcs7-mime")
LARGEST = 256 * 1024  # bytes; the library takes its time over content that comes in many pieces


def signed_content(data: bytes) -> bytes | None:
    """None if it is encrypted, damaged or too large."""
    try:
        wrapper = ContentInfo.load(data[:LARGEST])
        if wrapper["content_type"].native == "signed_data":
            return bytes(wrapper["content"]["encap_content_info"]["content"])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    return None
