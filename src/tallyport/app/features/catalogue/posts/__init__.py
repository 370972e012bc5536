"""Drafts for social networks. A person approves and copies them; nothing is posted from here."""
