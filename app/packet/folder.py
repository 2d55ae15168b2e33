"""Puts a set of files into a folder, all or none, and never over anything of the person's."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from app.errors import RefusedError, StorageError
from app.packet.layout import MANIFEST
from app.wording import count
from app.workspace import Workspace

MAKER = "Loose Ends"


@dataclass(frozen=True, slots=True)
class Exported:
    """`kept` names the files that the person had edited, which were left as they are."""

    folder: Path
    files: tuple[str, ...]
    kept: tuple[str, ...] = ()
    drafts: int = 0
    warning: str = ""

    @property
    def sentence(self) -> str:
        drafts = f" with {count(self.drafts, 'draft')}" if self.drafts else ""
        kept = f" Your edits to {', '.join(self.kept)} were kept." if self.kept else ""
        wrote = f"Wrote {count(len(self.files), 'file')}{drafts} to {self.folder}"
        return f"{wrote}; nothing was sent.{kept} {self.warning}".rstrip()


def refuse_mail_store(ws: Workspace, path: Path) -> None:
    if any(path.resolve().is_relative_to(source) for source in ws.settings.sources):
        raise RefusedError(f"{path} is inside your mail store, which is never written to.")


def write_folder(
    ws: Workspace, folder: Path, files: Mapping[str, bytes], manifest: Mapping[str, object]
) -> Exported:
    """The manifest also gets each file's hash, by which a later export knows an edit."""
    refuse_mail_store(ws, folder)
    if folder.exists() and not folder.is_dir():
        raise RefusedError(f"{folder} is a file; name a folder.")
    try:
        before = _written_before(folder)
        edited = {
            name for name, was in before.items() if _hash_on_disk(folder / name) not in (was, "")
        }
        placed = _placed(folder, files, before, edited)
        hashes = {name: before[name] for name in edited} | {n: _hash(c) for n, c in placed.items()}
        listing = {"made_by": MAKER, **manifest, "files": dict(sorted(hashes.items()))}
        placed[MANIFEST] = as_json(listing)
        _commit(folder, placed, stale=before.keys() - edited - placed.keys())
    except OSError as error:
        raise StorageError(f"Nothing was written to {folder} ({error.strerror}).") from error
    return Exported(folder, tuple(placed), tuple(sorted(edited - placed.keys())))


def as_json(value: object) -> bytes:
    return f"{json.dumps(value, indent=2, ensure_ascii=False)}\n".encode(errors="replace")


def _written_before(folder: Path) -> dict[str, str]:
    if not (folder / MANIFEST).exists():
        return {}
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        listing = json.loads((folder / MANIFEST).read_bytes())
        if listing["made_by"] == MAKER:
            root = folder.resolve()
            named = listing["files"].items()
            return {n: h for n, h in named if (root / n).resolve().is_relative_to(root)}
    raise _not_ours(folder, MANIFEST)


def _placed(
    folder: Path, files: Mapping[str, bytes], before: Mapping[str, str], edited: set[str]
) -> dict[str, bytes]:
    """A newer version of an edited file goes beside it, as `name.new.md`."""
    placed = {}
    for name, content in files.items():
        fresh = _hash(content)
        while name in edited and fresh not in (before[name], _hash_on_disk(folder / name)):
            path = PurePosixPath(name)
            name = str(path.with_suffix(f".new{path.suffix}"))
        if name not in before and _hash_on_disk(folder / name) not in ("", fresh):
            raise _not_ours(folder, name)
        if name not in edited or fresh != before[name]:
            placed[name] = content
    return placed


def _not_ours(folder: Path, name: str) -> RefusedError:
    return RefusedError(f"{folder} has a {name} that no export wrote; choose another folder.")


def _commit(folder: Path, files: Mapping[str, bytes], stale: set[str]) -> None:
    """A new folder appears in one step. In one that exists, a failure puts the old files back."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    existed = folder.exists()
    with TemporaryDirectory(prefix=".export-", dir=folder if existed else folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        if not existed:
            new.rename(folder)
            return
        moves = [(folder / name, old / name) for name in stale]
        for name in files:
            moves += [(folder / name, old / name), (new / name, folder / name)]
        _move_all(moves)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            if source.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
                done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _hash_on_disk(path: Path) -> str:
    return _hash(path.read_bytes()) if path.exists() else ""
