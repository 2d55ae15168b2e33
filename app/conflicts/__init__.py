"""Sources that disagree about an amount or a date."""
