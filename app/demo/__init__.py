"""An invented mailbox, written as a real Thunderbird store."""
