"""Bringing each destination up to date with the listings."""
