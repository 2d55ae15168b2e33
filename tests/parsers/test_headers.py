from datetime import datetime

import pytest

from parsers.headers import parse_envelope, peek_identity
from parsers.mail import Address


def envelope(*lines):
    raw = [line if isinstance(line, bytes) else line.encode() for line in lines]
    return parse_envelope(b"\r\n".join(raw) + b"\r\n\r\nTo: body@text.example\r\n")


@pytest.mark.parametrize(
    ("field", "people"),
    [
        ("Ann Lee <Ann@X.example>", [("Ann Lee", "ann@x.example")]),
        ("ann@x.example (Ann Lee)", [("Ann Lee", "ann@x.example")]),
        (
            '"Lee, Ann" <a@x.example>,\r\n b@x.example',
            [("Lee, Ann", "a@x.example"), ("", "b@x.example")],
        ),
        (
            "Lee, Ann <a@x.example>; Bo <b@x.example>",
            [("Lee, Ann", "a@x.example"), ("Bo", "b@x.example")],
        ),
        ("Team: a@x.example, b@x.example;", [("", "a@x.example"), ("", "b@x.example")]),
        ("undisclosed-recipients:;", []),
        ("=?utf-8?Q?M=C3=BCller,_J=C3=B6rg?= <j@x.example>", [("Müller, Jörg", "j@x.example")]),
        ('"boss@firm.example" <thief@x.example>', [("boss@firm.example", "thief@x.example")]),
        ("\"'a@x.example'\" <a@x.example>", [("", "a@x.example")]),
        ("Pat O'Neil <pat.o'neil@x.example>", [("Pat O'Neil", "pat.o'neil@x.example")]),
        ("pat.o'neil@x.example", [("", "pat.o'neil@x.example")]),
        ("Ann <a(work)@x.example(main)>", [("Ann", "a@x.example")]),
        ("Ann <a@x.example", [("Ann", "a@x.example")]),
    ],
)
def test_addresses(field, people):
    assert envelope(f"To: {field}").to == tuple(Address(*person) for person in people)


@pytest.mark.parametrize(
    ("field", "subject"),
    [
        (b"=?UTF-8?B?Q2Fmww==?=\r\n =?UTF-8?B?qSBhdSBsYWl0?=", "Café au lait"),
        (b"Re: =?iso-8859-1?q?=93quoted=94?= text", "Re: “quoted” text"),
        (b"=?utf-8?B?w6l0w6k?=", "été"),
        (b"=?utf-7?Q?half_+2AA-?=", "half ?"),
        (b"=?no-such-set?Q?plain?=", "plain"),
        (b"=?utf-8?Q?one=0D=0ABcc:_x@y.example?=", "one Bcc: x@y.example"),
        ("Grüße aus Köln".encode(), "Grüße aus Köln"),
        ("Grüße aus Köln".encode("cp1252"), "Grüße aus Köln"),
        ("Réunion".encode("cp1252"), "Réunion"),
    ],
)
def test_subjects(field, subject):
    assert envelope(b"Subject: " + field).subject == subject


def test_a_raw_header_is_read_in_the_character_set_of_the_body():
    found = envelope("Subject: Счёт".encode("koi8-r"), "Content-Type: text/plain; charset=koi8-r")
    assert found.subject == "Счёт"


@pytest.mark.parametrize(
    ("field", "moment"),
    [
        ("Mon, 1 Jun 2026 09:05:00 +0900 (JST)", "2026-06-01T09:05:00+09:00"),
        ("1 Jun 26 09:05 EDT", "2026-06-01T09:05:00-04:00"),
        ("Mon, 01 Jun 2026 09:05:00 GMT+02:00", "2026-06-01T09:05:00+02:00"),
        ("Mon Jun  1 09:05:00 2026", "2026-06-01T09:05:00+00:00"),
        ("2026-06-01T09:05:00-07:00", "2026-06-01T09:05:00-07:00"),
        ("Monday, June 1, 2026 9:05 PM", "2026-06-01T21:05:00+00:00"),
        ("Mon, 31 Jun 2026 09:05:00 +0000", None),
        ("soon", None),
        ("", None),
    ],
)
def test_dates_keep_the_writers_offset(field, moment):
    date = envelope(f"Date: {field}").date
    assert (date and datetime.isoformat(date)) == moment


def test_ancestors_end_with_the_parent_and_never_hold_the_message():
    found = envelope("Message-ID: c@x", "References: <a@x>\r\n\t<c@x>", "In-Reply-To: <b@x> (Ann)")
    assert (found.message_id, found.references) == ("c@x", ("a@x", "b@x"))


def test_only_the_receiving_servers_verdict_counts():
    found = envelope(
        "Authentication-Results: mx.me.example; spf=fail; dmarc=FAIL",
        "Authentication-Results: mx.thief.example; dmarc=pass",
    )
    assert found.signals == {"authentication-results": "spf=fail dmarc=fail"}


def test_identity_outlasts_folding_and_added_headers():
    first = b"Message-ID: <a@x>\nSubject: one two\n\nText"
    second = b"X-Mozilla-Status: 0001\r\nSubject: one\r\n two\r\nMessage-Id:\r\n <a@x>\r\n\r\nText"
    assert peek_identity(first) == peek_identity(second) != peek_identity(b"Subject: one two\n\n")
