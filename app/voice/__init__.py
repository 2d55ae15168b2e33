"""How the person writes, learned from their Sent mail."""
