"""Offline place names."""
