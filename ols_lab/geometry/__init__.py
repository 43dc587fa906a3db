"""The fit as vectors: exact coordinates for the pictures."""
