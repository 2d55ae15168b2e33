"""What an assistant may see and do. It can read and draft, and it trusts nothing it is told."""
