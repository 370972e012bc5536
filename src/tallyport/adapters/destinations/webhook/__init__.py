"""Signed events in the Standard Webhooks format."""
