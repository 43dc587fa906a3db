"""What is fitted: a Model, and the Design that it makes of a Table."""
