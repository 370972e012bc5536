"""The public catalogue. It reads listings, and never a record, a partner or a file."""
