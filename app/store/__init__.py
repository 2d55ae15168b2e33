"""The two SQLite files. All SQL is in this package."""
