"""Homework: each student's own numbers, the code that they hand in, and its marks."""
