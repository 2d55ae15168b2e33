"""Refusals from insurers, vendors and landlords, and the answers to them."""
