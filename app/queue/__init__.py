"""Drafts from review to Sent. Nothing here sends, and only a person approves."""
