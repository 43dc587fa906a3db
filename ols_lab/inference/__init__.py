"""What a fit says: standard errors, tests, intervals and sums of squares."""
