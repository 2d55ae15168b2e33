"""What a first launch finds on this computer, and how far the person has come with it."""
