"""What the receiving server made of a message's claim to its sender."""

from enum import StrEnum

from parsers.mail import Envelope


class Result(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NONE = "none"


def result_of(envelope: Envelope) -> Result:
    """DMARC decides where it was checked, as it alone is about the From address."""
    verdicts = set(envelope.signals.get("authentication-results", "").split())
    if "dmarc=fail" in verdicts:
        return Result.FAIL
    if "dmarc=pass" in verdicts:
        return Result.PASS
    if "compauth=fail" in verdicts:
        return Result.FAIL
    if verdicts & {"dkim=pass", "spf=pass"}:
        return Result.PASS
    return Result.FAIL if verdicts & {"spf=fail", "spf=softfail", "dkim=fail"} else Result.NONE
