"""The stages for spreadsheets, whose rows share the state of their dataset."""
