-- The sums, dates and unread files of each thread that has any, by thread id.
CREATE TABLE figures (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
