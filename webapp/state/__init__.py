"""A request's parameters, and the tables and fits that they name."""
