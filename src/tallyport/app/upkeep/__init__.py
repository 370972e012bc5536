"""Looking after what is stored: verifying, backing up, restoring and erasing."""
