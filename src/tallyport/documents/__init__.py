"""Positioned text to values: layout, typed candidates and vocabulary."""
