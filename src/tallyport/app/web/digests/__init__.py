"""The digests as they were sent, and the teams that get them."""
