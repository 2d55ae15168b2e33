"""The tabs, groups and inputs that first run, Settings and Activity are made of."""
