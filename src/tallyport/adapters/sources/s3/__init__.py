"""A bucket on Amazon S3 or a compatible service."""
