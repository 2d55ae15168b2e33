CREATE TABLE findings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The key is a digest of the model and of everything that it was shown.
CREATE TABLE verdicts (
    thread_id TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (thread_id, key)
) WITHOUT ROWID;
