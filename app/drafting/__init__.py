"""The draft stage: when to follow up, with whom, and in what words."""
