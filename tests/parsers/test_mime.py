import base64
import random
from email.message import EmailMessage

import pytest

from parsers.headers import parse_envelope
from parsers.mail import Gap
from parsers.mime import parse_body, part_bytes
from parsers.parts import MAX_DEPTH, MAX_PARTS


def part(content_type, content, *headers):
    head = "\n".join([f"Content-Type: {content_type}", *headers]).encode()
    return head + b"\n\n" + (content if isinstance(content, bytes) else content.encode())


def multipart(subtype, *parts, boundary="b"):
    body = b"".join(b"--%b\n%b\n" % (boundary.encode(), each) for each in parts)
    return part(f'multipart/{subtype}; boundary="{boundary}"', body + f"--{boundary}--\n".encode())


RUSSIAN = "Добрый день! Пришлите, пожалуйста, подписанный договор до конца недели. Спасибо."


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "It’s €40 – “net”"),
        ("iso-8859-1", "utf-8", "Grüße"),
        ("utf-8", "cp1252", "See you at the café on Monday"),
        ("us-ascii", "utf-8", "naïve"),
        ("ks_c_5601-1987", "cp949", "안녕하세요 똠방각하"),
        ("gb2312", "gbk", "你好，朱镕基"),
        ("utf-7", "utf-7", "1 + 1 = €2"),
        ("iso-2022-jp", "iso2022_jp", "こんにちは"),
        ("unicode", "ascii", "plain text"),
        ("base64", "utf-8", "not a character sét"),
        ("unknown-8bit", "cp1251", RUSSIAN),
    ],
)
def test_character_sets_as_they_are_really_labelled(label, codec, text):
    assert parse_body(part(f"text/plain; charset={label}", text.encode(codec))).text == text


def test_flowed_lines_are_joined_within_their_quote_level():
    raw = part(
        "text/plain; format=flowed", "One \r\ntwo\r\n> three \r\n> four \r\nfive \r\n-- \r\nAnn"
    )
    assert parse_body(raw).text == "One two\n> three four \nfive \n-- \nAnn"


def test_base64_in_unpadded_or_separate_pieces():
    raw = part("text/plain", "SGk=\nIHRoZXJlIQ", "Content-Transfer-Encoding: BASE64")
    assert parse_body(raw).text == "Hi there!"


def test_nested_and_signed_parts_with_similar_boundaries():
    choices = multipart(
        "alternative", part("text/plain", "Plain"), part("text/html", "<p>Rich"), boundary="b-1"
    )
    file = part(
        "application/pdf",
        base64.b64encode(b"%PDF"),
        "Content-Transfer-Encoding: base64",
        "Content-Disposition: attachment; filename*0*=utf-8''Gr%C3%BC; filename*1*=%C3%9Fe.pdf",
    )
    logo = part("image/png; name=my logo.png", "x", "Content-ID: <logo>")
    seal = part("application/pgp-signature", "x")
    raw = multipart("signed", multipart("mixed", choices, file, logo), seal, boundary="b-2")
    body = parse_body(raw)
    assert body.text == "Plain"
    assert [(each.name, each.part, each.inline) for each in body.attachments] == [
        ("Grüße.pdf", "1.2", False),
        ("my logo.png", "1.3", True),
    ]
    assert part_bytes(raw, "1.2") == b"%PDF"
    assert part_bytes(raw, "7") is None


@pytest.mark.parametrize("stub", ["", "Your mail program cannot show HTML."])
def test_html_is_read_where_the_plain_text_is_a_stub(stub):
    raw = multipart("alternative", part("text/plain", stub), part("text/html", "<p>The text</p>"))
    assert parse_body(raw).text == "The text"


def test_an_attached_message_reads_as_a_forward():
    inner = b"From: Lars <lars@x.example>\nSubject: Tiles\n\nI will deliver them."
    body = parse_body(multipart("mixed", part("text/plain", "FYI"), part("message/rfc822", inner)))
    assert body.text.startswith("FYI\n\n---------- Forwarded message")
    assert body.text.endswith("I will deliver them.")
    assert [each.name for each in body.attachments] == ["Tiles.eml"]


def test_mail_that_smime_has_signed_but_not_encrypted_is_read():
    inner = part("text/plain", "Agreed.")
    data = bytes.fromhex("308006092a864886f70d010701a0802480") + bytes([4, len(inner)]) + inner
    raw = part("application/pkcs7-mime; smime-type=signed-data", data + bytes(6))
    assert parse_body(raw).text == "Agreed."


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"Subject: x\nNo blank line above.", "No blank line above."),
        (part("multipart/mixed; boundary=b", "--b\n\nCut sho"), "Cut sho"),
        (part("multipart/mixed; boundary=gone", "No parts."), "No parts."),
    ],
)
def test_broken_structure_keeps_its_text(raw, text):
    assert parse_body(raw).text == text


def too_deep():
    raw = part("text/plain", "x")
    for level in range(MAX_DEPTH + 1):
        raw = multipart("mixed", raw, boundary=f"b{level}")
    return raw


@pytest.mark.parametrize(
    ("raw", "gap"),
    [
        (multipart("encrypted", part("application/pgp-encrypted", "Version: 1")), Gap.ENCRYPTED),
        (part("application/pkcs7-mime; smime-type=enveloped-data", "x"), Gap.ENCRYPTED),
        (part("text/plain", "-----BEGIN PGP MESSAGE-----\nabc"), Gap.ENCRYPTED),
        (part("text/html", "<img src=x>"), Gap.EMPTY),
        (too_deep(), Gap.TOO_COMPLEX),
        (multipart("mixed", *[part("text/plain", "x")] * MAX_PARTS), Gap.TOO_COMPLEX),
    ],
    ids=["pgp", "smime", "inline pgp", "picture", "deep", "wide"],
)
def test_a_message_with_no_text_says_why(raw, gap):
    body = parse_body(raw)
    assert (body.text, body.gap) == ("", gap)


def random_mail(rng):
    words = ["café", "--b", "=3D", "From", "日本語", "<p>", ">", "a" * 90]
    text = "\n".join(" ".join(rng.choices(words, k=4)) for _ in range(rng.randint(1, 5)))
    files = {
        f"{rng.choice(words[::4])} {n}.bin": rng.randbytes(rng.randint(0, 200)) for n in range(2)
    }
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë <zoe@x.example>", text.replace("\n", " ")
    mail["Date"] = "Mon, 1 Jun 2026 09:00:00 +0200"
    mail.set_content(text, cte=rng.choice(["8bit", "base64", "quoted-printable"]))
    mail.add_alternative("<p style='color:#fff'>Rich text</p>", subtype="html")
    for name, data in files.items():
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    return bytes(mail).replace(b"\n", rng.choice([b"\n", b"\r\n"])), text, files


def test_what_the_standard_library_writes_is_read_back():
    rng = random.Random(1)
    for _ in range(40):
        raw, text, files = random_mail(rng)
        body = parse_body(raw)
        assert body.text == text
        assert parse_envelope(raw).subject == text.replace("\n", " ")
        assert {each.name: part_bytes(raw, each.part) for each in body.attachments} == files


def test_damage_gives_text_or_a_reason_and_never_an_error():
    rng = random.Random(2)
    raw, _, _ = random_mail(rng)
    for _ in range(500):
        damaged = bytearray(raw[: rng.randrange(1, 2 * len(raw))])
        for _ in range(rng.randint(1, 12)):
            damaged[rng.randrange(len(damaged))] = rng.choice(b'\n\r\0\xff=?";<(*- ')
        body = parse_body(bytes(damaged), thorough=True)
        assert body.text or body.gap
        assert "\n" not in parse_envelope(bytes(damaged)).subject
