-- What reconciling keeps of each thread in the look-back, by the id of the thread.
CREATE TABLE strands (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE traces (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- The people, firms and invoice numbers that a thread's messages are filed under.
CREATE TABLE filed (
    key TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    PRIMARY KEY (key, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX filed_by_thread ON filed (thread_id);

-- The thread has a strand on which mail that is filed under this key can bear.
CREATE TABLE watched (
    key TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    PRIMARY KEY (key, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX watched_by_thread ON watched (thread_id);

-- The thread shares a row with the one that is the key. Each pair is here both ways round.
CREATE TABLE joined (
    key TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    PRIMARY KEY (key, thread_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX joined_by_thread ON joined (thread_id);

-- The ledger's rows, by the thread in which they began.
CREATE TABLE items (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
