"""The options of each group of commands. Nothing heavy is imported, so --help is instant."""
