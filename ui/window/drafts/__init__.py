"""The Drafts view, which is the only place where a draft can be approved."""
