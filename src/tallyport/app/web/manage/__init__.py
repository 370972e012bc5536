"""Setting up the home: users, partners, phases, the office, links, tokens and imports."""
