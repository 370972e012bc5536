"""PDF pages: the text layer where it is true, OCR for the rest."""
