"""The pages: all clients, one client, its contracts, and the report."""
