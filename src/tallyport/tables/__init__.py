"""From sheets of cells to typed rows. Nothing here knows what the rows are about."""
