"""The amounts on a flyer, and which of them is the price."""
