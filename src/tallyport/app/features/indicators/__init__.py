"""The indicators of published receivables tapes."""
