"""Files that a user can save: the fit as CSV, Python or R, and the lab as one HTML file."""
