"""What a column's values, beside the other columns, say about which field it is."""
