"""Where the tables are in a book, and what each row of a sheet is."""
