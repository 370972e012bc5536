"""One file that holds an installation, whatever its database and storage."""
