"""A partner's web page that links to its files."""
