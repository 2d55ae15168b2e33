"""From stored mail to readings: what each author newly wrote, and what sort of mail it is."""
