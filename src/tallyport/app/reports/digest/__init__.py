"""What a digest says, and to whom."""
