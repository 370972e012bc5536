"""The dates on a flyer, and which of them are departures."""
