"""Draws the sample flyers of a fictional wholesaler: `uv run python -m scripts.draw_samples`."""
