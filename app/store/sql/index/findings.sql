CREATE TABLE findings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The key is a digest of the model and of everything that it was shown.
CREATE TABLE verdicts (key TEXT PRIMARY KEY, thread_id TEXT NOT NULL, value TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX verdicts_by_thread ON verdicts (thread_id);
