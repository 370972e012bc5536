"""The review queue, and reviewing what was read from documents."""
