"""Everything that touches files, libraries and services outside the rules."""
