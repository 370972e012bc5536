"""The REST API. It has the rights and partner limits of the pages, and takes only tokens."""
