import plistlib
import random
from io import BytesIO

import pytest

from parsers import emlx
from tests.stores import emlx_bytes, mail

TRAILER = plistlib.dumps({"flags": 1 << 33 | emlx.DRAFT, "date-received": 1780000000.5})


def read(data):
    found = emlx.read_emlx(BytesIO(data), len(data))
    return data[found.start : found.start + found.length], found.flags, found.received


@pytest.mark.parametrize("seed", range(40))
def test_the_message_comes_back_whatever_the_count_says(seed):
    rng = random.Random(seed)
    pieces = ["Grüße", "<?xml version='1.0'?><a/>", "\n", "--boundary-", "日本語"]
    raw = mail("a", "".join(rng.choices(pieces, k=9)) + ".").rstrip(rng.choice([b"\n", b""]))
    count = rng.choice([len(raw), len(raw), 3, len(raw) + 40, 10**9])
    data = rng.choice([b"%-10d\n", b"%d\n"]) % count + raw + TRAILER
    assert read(data) == (raw, 1 << 33 | emlx.DRAFT, 1780000000)


def test_a_plist_in_the_body_is_not_the_trailer():
    raw = mail("a", TRAILER.decode())
    assert read(emlx_bytes(raw))[:2] == (raw, 1)


def test_a_file_cut_anywhere_gives_what_there_is():
    raw = mail("a")
    data = emlx_bytes(raw)
    for end in range(11, len(data)):
        assert read(data[:end])[0].startswith(raw[: end - 11])


@pytest.mark.parametrize(
    ("name", "row"), [("7.emlx", 7), ("67301.partial.emlx", 67301), ("7.2.emlxpart", None)]
)
def test_row_from_name(name, row):
    assert emlx.row_of(name) == row
