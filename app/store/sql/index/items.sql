-- What reconciling keeps of each thread in the look-back, by the id of the thread.
CREATE TABLE outlines (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- The people, firms and invoice numbers that a thread's messages are filed under.
CREATE TABLE filed (
    key TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    PRIMARY KEY (key, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX filed_by_thread ON filed (thread_id);

-- A circle has a strand in this thread, and mail that is filed under this key can bear on it.
CREATE TABLE watched (
    key TEXT NOT NULL,
    circle TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    PRIMARY KEY (key, circle, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX watched_by_thread ON watched (thread_id);
CREATE INDEX watched_by_circle ON watched (circle);

-- The ledger's rows, by circle.
CREATE TABLE items (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
