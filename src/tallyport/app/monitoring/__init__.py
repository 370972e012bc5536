"""How the whole installation is doing, as any of its processes can tell from the database."""
