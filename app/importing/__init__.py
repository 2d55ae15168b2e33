"""The import stage: each message once, with every folder that it is in."""
