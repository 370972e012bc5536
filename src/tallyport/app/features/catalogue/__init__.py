"""The pages of the tours pack."""
