"""Sheets that ask for one thing: a command, a day, a person or a new loose end."""
