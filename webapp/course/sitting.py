"""The former names, until routes/lessons.py has moved to the new ones."""

from webapp.course.attempt import open_step as sit
from webapp.course.prose import render

__all__ = ["render", "sit"]
