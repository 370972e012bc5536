"""What is kept: thin models, blobs, and the one way to change a state."""
