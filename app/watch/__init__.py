"""The rules of keeping watch: when to run, and what is worth an interruption."""
