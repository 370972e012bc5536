"""Text, web pages and spreadsheets, for a pack that reads documents."""
