"""What is stored, as JSON values for commands to print. Nothing here writes."""
