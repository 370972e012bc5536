"""A published tour as the public sees it."""
