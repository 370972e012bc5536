"""Reviewing a spreadsheet in the browser."""
