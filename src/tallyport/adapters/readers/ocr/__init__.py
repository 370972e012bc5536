"""Pixels to positioned text, with the PP-OCR models of the rapidocr wheel."""
