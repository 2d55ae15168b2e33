"""The list that most views are built on, and how each thing reads as a row."""
