"""Bytes or text to a Table."""
