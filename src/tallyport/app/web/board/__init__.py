"""The board, its cards, and the overview for leadership."""
