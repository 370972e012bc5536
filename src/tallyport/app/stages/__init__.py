"""The stages of the line. Each is safe to run twice, and moves a file on when it ends."""
