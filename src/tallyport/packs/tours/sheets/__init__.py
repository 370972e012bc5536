"""Tours from a spreadsheet: one row a tour, or one row a departure."""
