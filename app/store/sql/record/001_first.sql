-- Each table of keys and values holds one kind of JSON document; see app/store/shelf.py.
CREATE TABLE slots (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE corrections (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE own_items (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE settled (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE cases (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE drafts (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE asked (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE answers (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE intake (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE receipts (number INTEGER PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE events (
    number INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    subject TEXT NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    reason TEXT NOT NULL,
    digest TEXT NOT NULL,
    hash TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_subject ON events (subject);
CREATE TRIGGER events_are_not_changed BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_are_not_removed BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
