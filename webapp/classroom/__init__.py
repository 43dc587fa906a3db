"""Teaching a class: a room of phones, and talks. docs/classroom.md describes both."""
