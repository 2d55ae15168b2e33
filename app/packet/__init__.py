"""The folder of plain files that lets someone review the ledger and the drafts."""
