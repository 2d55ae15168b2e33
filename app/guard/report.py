"""The guard's verdicts on a set of files."""

from collections import Counter
from dataclasses import dataclass

from app.values.drafts import Claim, Verdict
from app.wording import count

MOST_NAMED = 3
LONGEST_NAMED = 300


@dataclass(frozen=True, slots=True)
class CheckedFile:
    name: str
    claims: tuple[Claim, ...]


@dataclass(frozen=True, slots=True)
class Report:
    files: tuple[CheckedFile, ...]

    def having(self, verdict: Verdict) -> list[tuple[str, Claim]]:
        return [(f.name, c) for f in self.files for c in f.claims if c.verdict is verdict]

    @property
    def failures(self) -> list[tuple[str, Claim]]:
        return self.having(Verdict.FAIL)

    @property
    def counts(self) -> str:
        tally = Counter(claim.verdict for file in self.files for claim in file.claims)
        return ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict)

    @property
    def sentence(self) -> str:
        if not (failures := self.failures):
            return f"The guard checked {count(len(self.files), 'file')}: {self.counts}."
        named = " ".join(
            f"In {name}: “{' '.join(claim.sentence.split())[:LONGEST_NAMED]}” {claim.reason}"
            for name, claim in failures[:MOST_NAMED]
        )
        return f"The guard fails {count(len(failures), 'claim')}. {named}"
