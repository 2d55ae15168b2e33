-- One row for each message in the look-back. Mass mail has a reason and no `packed` reading.
CREATE TABLE readings (
    message_id TEXT PRIMARY KEY,
    thread_id TEXT NOT NULL,
    reason TEXT,
    flags TEXT NOT NULL,
    packed BLOB
) STRICT;
CREATE INDEX readings_by_thread ON readings (thread_id);
CREATE INDEX readings_by_reason ON readings (reason) WHERE reason NOT NULL;
CREATE INDEX readings_with_flags ON readings (flags) WHERE flags != '';

-- What the attachments of a message say, from the first time that they were needed.
CREATE TABLE attachment_texts (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
