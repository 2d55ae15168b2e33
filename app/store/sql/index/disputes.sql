-- The refusals in each thread that has any, by thread id.
CREATE TABLE refusals (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
