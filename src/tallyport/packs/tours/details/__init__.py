"""The fields that describe a tour but never hold it."""
