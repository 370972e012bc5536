"""A WordPress site, over its REST API."""
