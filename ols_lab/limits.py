"""The stated limits. docs/data.md lists them for users."""

BYTES = 10 * 1024 * 1024
ROWS = 50_000
COLUMNS = 200
CELLS = 500_000
"""Of the table. X may hold one more column, for the intercept."""

LARGEST, SMALLEST = 1e100, 1e-100
"""The range of a column's largest value, within which its squares stay inside float64."""

COEFFICIENT = 1e220
"""The largest coefficient, which the ratio of two columns in that range cannot reach."""

REQUEST_BYTES = 3 * BYTES + 1024 * 1024
"""URL-encoding can triple a table's size."""

LINK_BYTES = 2 * 1024 * 1024
"""What a packed link may unpack to."""
