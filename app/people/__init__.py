"""The people in the mail, and how things stand with each."""
