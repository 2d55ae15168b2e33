"""Failures that are expected. Each carries one plain sentence that a person can act on."""


class LooseEndsError(Exception):
    """Anything else that is raised is a bug."""


class RefusedError(LooseEndsError):
    """The request is not allowed as things stand."""


class SourceError(LooseEndsError):
    """A path holds no mail that can be read."""


class StorageError(LooseEndsError):
    """The app's own files cannot be read or written."""


class DamagedRecordError(StorageError):
    """`record.db` cannot be opened. A backup can take its place."""


class HoldError(RefusedError):
    """The record failed its check, and a person has not yet released the hold."""


class BusyError(RefusedError):
    """Another run has the lock."""


class CancelledError(LooseEndsError):
    """The person stopped the work. What was finished is kept."""
