"""Word and PowerPoint files, set out on pages."""
