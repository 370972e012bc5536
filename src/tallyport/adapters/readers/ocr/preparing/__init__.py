"""Rewriting the makers' networks to take less time and memory."""
