"""Which column holds which field, and which word means which choice."""
