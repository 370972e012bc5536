"""The `tallyport` command."""
