"""Spreadsheets, delimited text and HTML tables, as books of cells."""
