"""Importing a board from the CSV or Excel export of another tool."""
