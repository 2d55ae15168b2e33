"""Checks each factual sentence of a draft against the mail that it cites."""
