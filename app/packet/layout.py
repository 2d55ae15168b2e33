"""The names of a packet's files."""

import re
import unicodedata

README = "README.md"
LEDGER = "commitments-ledger.csv"
WAITING = "waiting-on.md"
SCHEDULE = "follow-up-schedule.md"
QUESTIONS = "unresolved-questions.md"
CITATIONS = "citation-map.json"
GUARD_REPORT = "guard-report.md"
SELF_TEST = "guard-self-test.md"
MANIFEST = "sources/manifest.json"
DRAFTS = "drafts"
CHRONOLOGY = "chronology"

# The files besides the drafts whose excerpts the guard checks.
CITING = (README, LEDGER, WAITING, SCHEDULE, QUESTIONS, CITATIONS)


def slug(text: str, longest: int = 40) -> str:
    """Part of a file name that every system accepts, whatever the mail called the thing."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())
    return "-".join(words)[:longest].strip("-")
