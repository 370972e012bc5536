"""The pages and outputs of one pack each."""
