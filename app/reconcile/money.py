"""Invoices that the owner issues, and word of their payment."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from app.reconcile.due import CLAUSE_END, due_from, follows
from app.reconcile.likeness import telling_terms
from app.values.evidence import Chunk, Files, Reading
from app.values.findings import Act, Mention
from app.values.items import Money
from app.values.strands import Due, Payment
from parsers.amounts import find_amounts
from parsers.cues import cue
from parsers.dates import Form, find_dates
from parsers.mail import Address

NUMBER = r"""(?ix)
    (?<![a-z])
    (?: (?:invoice|bill) [\s_-]? (?:number|num|no|nr|ref)? [.:]? \s? \(? \#? \s?
      | (?=inv[\s_#-]?\d) )
    ( (?:inv\s|[a-z]{1,5}[#_-]?)? \d{1,12} (?:[/-]\d{1,8}){0,2} [a-z]? )
    (?! \w | [.,]\d | \s?(?:days|%|hours) )
"""
NUMBERS = r"(?i)\binvoices ((?:(?:,? and |, | & )?+#?[a-z]{0,5}-?\d[\d/-]{0,15}+){2,12})"


@dataclass(frozen=True, slots=True)
class Invoice:
    mention: Mention
    number: str
    money: Money | None
    due: Due


def invoice_numbers(text: str) -> list[str]:
    """As written, in order."""
    if not re.search(r"inv|bill", text.lower()):
        return []
    listed = (n for run in re.findall(NUMBERS, text) for n in re.findall(r"[A-Z]*-?\d[\d/-]*", run))
    return list(dict.fromkeys([*re.findall(NUMBER, text), *listed]))


def reference_of(number: str) -> str:
    """`INV-0042` and `42` are one invoice."""
    return "-".join(digits.lstrip("0") for digits in re.findall(r"\d+", number))


def references_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(reference_of, invoice_numbers(text))))


def largest_sum(texts: Iterable[str]) -> Money | None:
    sums = (found for text in texts for found in find_amounts(text))
    largest = max(sums, key=lambda found: found.amount, default=None)
    return Money(largest.amount, largest.currency, largest.text) if largest else None


def is_on_payment(text: str, people: Iterable[Address]) -> bool:
    """Whether sentences are about paying, or are a chaser or a holding reply and no more."""
    if cue("ledger", "paying").search(text):
        return True
    rest = telling_terms(cue("ledger", "invoice").sub("", text), people)
    return all(term.isdigit() for term in rest)


def issued_invoice(
    reading: Reading, payers: tuple[Address, ...], attached: Callable[[], Files]
) -> Invoice | None:
    """The invoice that a message of the owner's presents, if it or its files state terms."""
    message = reading.message
    labels = " ".join([message.envelope.subject, *(file.name for file in message.attachments)])
    labels = labels.replace("_", " ")
    said = [chunk for chunk in reading.chunks if not chunk.hostile and not chunk.text.endswith("?")]
    naming = [chunk for chunk in said if cue("ledger", "invoice").search(chunk.text)]
    if not said or not (naming or cue("ledger", "invoice").search(labels)):
        return None
    opening = [chunk.text for chunk in (naming or said)[:1]]
    if any(cue("ledger", "not_issuing").search(text) or says_paid(text) for text in opening):
        return None
    enclosing = [chunk for chunk in naming or said if cue("ledger", "enclosing").search(chunk.text)]
    money = largest_sum(chunk.text for chunk in naming) or largest_sum(c.text for c in said)
    if not (enclosing or message.attachments or money):
        return None

    def mention(chunk: Chunk) -> Mention:
        me = message.envelope.sender
        return Mention(
            chunk.anchor, chunk.text, message.id, message.date, Act.REQUEST, 1.0, me, payers, (me,)
        )

    due = _terms(map(mention, said))
    files = (
        [c for c in attached().chunks if not c.hostile]
        if message.attachments and not (due and money)
        else []
    )
    if not (due := due or _terms(map(mention, files))):
        return None
    numbers = invoice_numbers("\n".join([reading.authored, labels, *(c.text for c in files)]))
    stating = [chunk for chunk in naming or said if money and money.written in chunk.text]
    source = (stating or enclosing or naming or said)[0]
    return Invoice(mention(source), numbers[0] if numbers else "", money or _total(files), due)


def payment_in(reading: Reading) -> Payment | None:
    """Word that something has been paid. "Passed to accounts" and "will be paid" are not that."""
    subject = reading.message.envelope.subject
    sentences = [c.text for c in reading.chunks if not c.hostile and not c.text.endswith("?")]
    # A reply's subject is someone else's words, but a notice's subject is its news.
    sentences += [] if reading.may_close or reading.message.envelope.references else [subject]
    paid = [text for text in sentences if says_paid(text)]
    cancelled = [t for t in sentences if reading.mine and cue("ledger", "cancelling").search(t)]
    if not (text := " ".join(paid or cancelled)):
        return None
    # "We paid $500, and the rest will follow" is word of $500.
    real = (
        c
        for c in re.split(CLAUSE_END, text)
        if says_paid(c) or not cue("ledger", "unreal").search(c)
    )
    clauses = " ".join(real)
    amounts = find_amounts(clauses) or ([] if reading.may_close else find_amounts(reading.authored))
    return Payment(
        references_in(clauses) or references_in(f"{subject}\n{reading.authored}"),
        tuple(found.amount for found in amounts),
        partial=bool(cue("ledger", "in_part").search(text)),
        cancelled=not paid,
    )


def says_paid(sentence: str) -> bool:
    return bool(cue("ledger", "paid").search(sentence)) and any(
        (found := cue("ledger", "paid").search(clause))
        and not cue("ledger", "unreal").search(clause, 0, found.end())
        and not cue("ledger", "not_payment").search(clause)
        for clause in re.split(CLAUSE_END, sentence)
    )


def _terms(sentences: Iterable[Mention]) -> Due | None:
    """A stated day wins over a period, which may count from an earlier invoice date."""
    found: list[tuple[bool, Due]] = []
    for sentence in sentences:
        text, written = sentence.text, sentence.date
        if cue("ledger", "on_receipt").search(text):
            found.append((False, Due(written.date(), sentence.anchor, written)))
        elif cue("ledger", "terms").search(text):
            found += (
                (day.form is not Form.PERIOD, due_from(day, sentence))
                for day in find_dates(text, written)
                if day.form is Form.PERIOD or follows("before_deadline", day, text)
            )
    return max(found, key=lambda pair: (pair[0], pair[1].day))[1] if found else None


def _total(rows: Sequence[Chunk]) -> Money | None:
    totals = [
        row.text for row in rows if re.search(r"(?i)\b(?:total|amount due|balance)\b", row.text)
    ]
    if totals and (figures := find_amounts(totals[-1]) or find_amounts(totals[-1], bare=True)):
        return Money(figures[-1].amount, figures[-1].currency, figures[-1].text)
    return largest_sum(row.text for row in rows)
