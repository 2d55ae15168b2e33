-- What was found at each source path, and why it is out of reach if it is.
CREATE TABLE sources (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- A file or directory that holds mail, and how it looked when it was last listed.
CREATE TABLE folders (
    row INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL
) STRICT;

-- A folder or label as its client shows it.
CREATE TABLE places (
    row INTEGER PRIMARY KEY,
    account TEXT NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    UNIQUE (account, name, role)
) STRICT;

-- Each stored message, once for each place that shows it. Place 0 is deleted mail still on disk.
CREATE TABLE copies (
    folder INTEGER NOT NULL,
    place INTEGER NOT NULL,
    token TEXT NOT NULL,
    length INTEGER NOT NULL,
    body_length INTEGER NOT NULL,
    key INTEGER NOT NULL,
    id_hash INTEGER NOT NULL,
    date INTEGER NOT NULL,
    PRIMARY KEY (folder, token, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX copies_by_key ON copies (key);
CREATE INDEX copies_by_place ON copies (place, date, key);

-- Copies with the same raw headers share a key and are decoded once. The unread ones are the
-- import's queue, so it resumes after a kill. `headers` stands in for a body that is not here.
CREATE TABLE sightings (
    key INTEGER PRIMARY KEY,
    date INTEGER NOT NULL,
    body_length INTEGER NOT NULL,
    unread INTEGER NOT NULL DEFAULT 1,
    message INTEGER,
    headers BLOB
) STRICT;
CREATE INDEX sightings_unread ON sightings (date) WHERE unread;
CREATE INDEX sightings_by_message ON sightings (message) WHERE message IS NOT NULL;

-- Messages whose copies have changed, and which may now be elsewhere or gone.
CREATE TABLE unsettled (message INTEGER PRIMARY KEY) STRICT;

-- `name` is the Message-ID as written, `root` the thread that the message alone would start,
-- and `key` the sighting that it was read from.
CREATE TABLE messages (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    key INTEGER NOT NULL,
    thread_id TEXT NOT NULL,
    root TEXT NOT NULL,
    date INTEGER NOT NULL,
    sender TEXT NOT NULL,
    gap TEXT,
    placements TEXT NOT NULL,
    attachments TEXT NOT NULL,
    envelope TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_thread ON messages (thread_id, date, root);
CREATE INDEX messages_by_date ON messages (date, thread_id);
CREATE INDEX messages_sharing_a_name ON messages (name) WHERE id != name;
CREATE INDEX messages_with_gaps ON messages (gap) WHERE gap IS NOT NULL;

CREATE TABLE bodies (message INTEGER PRIMARY KEY, packed BLOB NOT NULL) STRICT;

-- Every id that a message has or refers to, with one message that does so.
CREATE TABLE message_names (name TEXT PRIMARY KEY, message INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE parties (
    address TEXT NOT NULL,
    wrote INTEGER NOT NULL,
    date INTEGER NOT NULL,
    message INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (address, wrote, date, message)
) STRICT, WITHOUT ROWID;

CREATE VIRTUAL TABLE search USING fts5 (
    subject, sender, recipients, files, text,
    content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
-- Room for the words of a whole batch, which are then written as one segment.
INSERT INTO search (search, rank) VALUES ('hashsize', 33554432), ('automerge', 8);
