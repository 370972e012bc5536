"""The queue only nudges: what is due follows from the states in the database."""
