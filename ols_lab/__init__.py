"""Least squares as a library: tables, models, fits and their geometry. It needs no Flask."""
