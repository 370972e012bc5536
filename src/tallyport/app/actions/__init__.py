"""What people and scripts can do. Every write from outside the line goes through here."""
