"""Headers for a message that is known only from a client's index."""

LATEST_DATE = 1 << 32


def listed_headers(
    message_id: bytes,
    date: int,
    sender: bytes,
    to: bytes,
    cc: bytes,
    subject: bytes,
    references: bytes,
) -> bytes:
    from email.utils import formatdate

    fields = {
        b"Message-ID": message_id and b"<%b>" % message_id.strip(b"<> "),
        b"Date": formatdate(date, usegmt=True).encode() if 0 < date < LATEST_DATE else b"",
        b"From": sender,
        b"To": to,
        b"Cc": cc,
        b"Subject": subject,
        b"References": references,
    }
    lines = (b"%b: %b\n" % (name, b" ".join(text.split())) for name, text in fields.items() if text)
    return b"".join(lines) + b"\n"
