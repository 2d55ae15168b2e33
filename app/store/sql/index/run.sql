CREATE TABLE slots (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Threads whose mail has changed since the last run that finished.
CREATE TABLE stale_threads (thread_id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The questions that each stage raises, under the stage's name.
CREATE TABLE questions (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
