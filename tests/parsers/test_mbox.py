import random
from io import BytesIO
from itertools import pairwise

import pytest

from parsers import mbox
from tests.stores import SEPARATOR, mail, record

ONE, TWO = mail("one"), mail("two")
SEPARATORS = [
    SEPARATOR,
    b"From \n",
    b"From - Mon Jun 01 09:00:00 2026\r\n",
    b"From priya@northwind.example  Mon Jun  1 09:00:00 2026\n",
    b"From 1790000000000000001@xxx Mon Jun 01 09:00:00 +0000 2026\n",
    b"From MAILER-DAEMON\n",
]


def split(data, cuts=()):
    file, bounds = BytesIO(data), [0, *sorted(set(cuts) - {0}), len(data)]
    found = [
        r for start, stop in pairwise(bounds) for r in mbox.records(file, start, stop, len(data))
    ]
    return [mbox.message_of(data[r.offset : r.offset + r.length]) for r in found]


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("blank_line", [b"\n", b""])
def test_every_form_of_separator_splits(separator, blank_line):
    assert split(separator + ONE + blank_line + separator + TWO + blank_line) == [ONE, TWO]


@pytest.mark.parametrize(
    "text",
    [
        "From the start we agreed.\nNote: this\nAlso: that",
        "From 9:30 until noon in 2026 I am out.\nCall me later",
        "From here\non it is easy.",
        "From 3f9c2e1b Mon Sep 17 00:00:00 2001\nFrom: A <a@x>\nSubject: [PATCH] fix",
    ],
)
def test_an_unescaped_from_in_a_body_does_not_split(text):
    first = mail("one", f"Hi,\n\n{text}")
    assert split(SEPARATOR + first + b"\n" + record(TWO)) == [first, TWO]


def test_a_stray_separator_ahead_of_the_headers_is_dropped():
    assert split(record(ONE) + SEPARATOR + b">" + SEPARATOR + TWO) == [ONE, TWO]


def test_a_first_header_whose_value_starts_on_the_next_line():
    folded = b"Message-ID:\n <two@x>\nSubject:\n\tHello\n\nText\n"
    assert split(record(ONE) + record(folded, b"From someone\n")) == [ONE, folded]


def test_an_empty_file_has_no_records():
    assert split(b"") == []


def test_only_the_first_status_line_counts():
    assert mbox.is_expunged(b"X-Mozilla-Status: 0009\nX-Mozilla-Status: 0001\n")
    assert not mbox.is_expunged(b"X-Mozilla-Status: 0001\nX-Mozilla-Status: 0009\n")


def test_a_record_past_four_gigabytes(tmp_path):
    class Far(BytesIO):
        def seek(self, offset):
            return super().seek(offset - far)

    far, data = 5 << 30, b"\n" + record(ONE) + record(TWO)
    found = list(mbox.records(Far(data), far + 1, far + len(data), far + len(data)))
    assert [r.offset for r in found] == [far + 1, far + 1 + len(record(ONE))]


@pytest.mark.parametrize("seed", range(40))
def test_what_is_stored_comes_back_however_the_file_is_cut(seed, monkeypatch):
    monkeypatch.setattr(mbox, "CHUNK_BYTES", 97 + seed)
    rng = random.Random(seed)
    lines = ["From here", ">From there", ">>From x", "", "Key: value", SEPARATOR.decode(), "é" * 90]
    raws = [mail(n, "\n".join(rng.choices(lines, k=rng.randrange(9)))) for n in range(12)]
    records = [record(raw, rng.choice(SEPARATORS)) for raw in raws]
    data = b"".join(records)
    assert split(data, rng.sample(range(len(data)), 9)) == raws


@pytest.mark.parametrize("seed", range(20))
def test_records_of_a_damaged_file_still_cover_it_once(seed):
    rng = random.Random(seed)
    data = bytearray(b"".join(record(mail(n)) for n in range(10)))
    for _ in range(20):
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(9)] = rng.choice([b"\nFrom ", b"\0", b"\r", b":", b""])
    found = list(mbox.records(BytesIO(data), 0, len(data), len(data)))
    assert [r.offset for r in found] == [0, *(r.offset + r.length for r in found[:-1])]
    assert found[-1].offset + found[-1].length == len(data)
