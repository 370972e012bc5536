"""A folder in Google Drive."""
