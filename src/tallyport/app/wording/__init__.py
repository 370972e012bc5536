"""What is stored, in the reader's language: for pages, mails, posts and reports alike."""
