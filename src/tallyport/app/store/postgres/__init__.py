"""Django's backend for PostgreSQL, with what many processes on one database need."""
