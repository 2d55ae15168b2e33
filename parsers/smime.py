"""The content of mail that S/MIME has signed and wrapped, but not encrypted."""

# The object identifier of PKCS #7 data, which the content follows.
DATA = bytes.fromhex("06092a864886f70d010701")
PRIMITIVE_OCTETS, WRAPPERS = 0x04, (0x24, 0xA0)


def signed_content(der: bytes) -> bytes:
    """The signature is not checked. Empty if there is no content."""
    _, _, rest = der.partition(DATA)
    pieces = []
    position = 0
    while position + 2 <= len(rest):
        tag, length = rest[position : position + 2]
        position += 2
        if length & 0x80:
            width = length & 0x7F
            length = int.from_bytes(rest[position : position + width])
            position += width
        if tag == PRIMITIVE_OCTETS:
            pieces.append(rest[position : position + length])
            position += length
        elif pieces or tag not in WRAPPERS:
            break
    return b"".join(pieces)
