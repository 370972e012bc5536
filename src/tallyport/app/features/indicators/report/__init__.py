"""The report: its commentary, and the documents made from an approved version."""
