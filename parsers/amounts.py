"""Sums of money, however their digits are grouped and wherever the currency stands."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

CODES = "USD EUR GBP CAD AUD NZD CHF JPY CNY INR SEK NOK DKK PLN CZK SGD HKD ZAR BRL MXN AED KRW"
CURRENCIES = {code.lower(): code for code in CODES.split()} | {
    "$": "USD", "us$": "USD", "dollar": "USD", "dollars": "USD", "€": "EUR", "euro": "EUR",
    "euros": "EUR", "£": "GBP", "pounds": "GBP", "quid": "GBP", "¥": "JPY", "yen": "JPY",
    "₹": "INR", "rs": "INR", "rs.": "INR", "rupees": "INR", "₩": "KRW", "c$": "CAD", "ca$": "CAD",
    "a$": "AUD", "au$": "AUD", "nz$": "NZD", "s$": "SGD", "hk$": "HKD", "r$": "BRL", "zł": "PLN",
    "kr": "KR",
}  # fmt: skip
SCALES = {
    "k": 3, "thousand": 3, "m": 6, "mm": 6, "mn": 6, "million": 6, "bn": 9, "billion": 9,
}  # fmt: skip
SPACES = " \u00a0\u202f"


@dataclass(frozen=True, slots=True)
class AmountMention:
    """`currency` is an ISO code (a plain `$` counts as USD), or empty for a bare number."""

    start: int
    end: int
    text: str
    amount: Decimal
    currency: str


def find_amounts(text: str, *, bare: bool = False) -> list[AmountMention]:
    """Every sum in `text`, in order. With `bare`, numbers that name no currency too."""
    found = []
    for match in _amount().finditer(text):
        named = match["code"] or match["before"] or match["after"] or ""
        if named or bare:
            amount = parse_number(match["number"]) * 10 ** SCALES.get(
                (match["scale"] or "").lower(), 0
            )
            currency = CURRENCIES.get(named.casefold(), "")
            found.append(AmountMention(*match.span(), match[0], amount, currency))
    return found


def parse_number(digits: str) -> Decimal:
    """`1,540`, `1.540,00` and `1'540.00` alike: a last mark before three digits only groups."""
    *groups, last = re.split(r"\D", digits)
    marks = re.findall(r"\D", digits)
    grouping = len(last) == 3 and len(set(marks)) == 1 and groups[0] != "0" and len(groups[0]) <= 3
    if not marks or grouping or marks[-1] not in ".,":
        return Decimal("".join([*groups, last]))
    return Decimal(f"{''.join(groups)}.{last}")


@cache
def _amount() -> re.Pattern[str]:
    def either(names: list[str]) -> str:
        return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

    leading = either([name for name in CURRENCIES if len(name) <= 3 and name != "yen"])
    return re.compile(
        rf"""
        (?: (?:(?<![a-z])|(?=[$€£¥₹₩]))(?P<before>{leading}) [{SPACES}]? \$? | (?<![\w.]) )
        (?P<number>
            \d{{1,3}}(?:,\d\d){{1,3}},\d{{3}}(?:\.\d\d?)?(?!\d)
          | \d{{1,3}}(?P<mark>[.,'’{SPACES}])\d{{3}}(?:(?P=mark)\d{{3}}){{0,4}}(?:[.,]\d\d?)?(?!\d)
          | \d{{1,15}}(?:\.\d{{1,4}}|,\d\d?)?(?!\d) )
        (?:[{SPACES}]?(?P<scale>{either(list(SCALES))})(?![\w'’]))?
        (?(before)
            (?:[{SPACES}](?P<code>{either(CODES.split())})\b)?
          | (?:(?:[.,]-)?[{SPACES}]?(?P<after>{either(list(CURRENCIES))})(?!\w|[{SPACES}]?\d))? )
        """,
        re.IGNORECASE | re.VERBOSE | re.ASCII,
    )
