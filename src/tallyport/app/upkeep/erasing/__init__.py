"""Really removing what a partner sent: all of it, or what is past the retention period."""
