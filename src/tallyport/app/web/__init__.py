"""The web application. A view makes one call inward, and says which right it needs."""
