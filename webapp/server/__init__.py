"""The processes that answer requests, and how work is shared among them."""
