"""Finding β: least squares, its penalised relatives, and the ways of computing it."""
