"""A page asks here before it sends a large table, so that it is never refused after sending it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ols_lab import limits
from ols_lab.problems import Busy, Problem, TooLarge

BOOK = "ols_lab.book"
"""The WSGI key of the server's function that books room for so many bytes. None if it has none."""

blueprint = Blueprint("upload", __name__)


@blueprint.get("/upload")
def book() -> ResponseReturnValue:
    size = max(0, request.args.get("bytes", 0, type=int))
    book_room = request.environ.get(BOOK, lambda _: None)
    problem: Problem
    if size > (limits.REQUEST_BYTES if request.args.get("lab_file") else limits.BYTES):
        problem = TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
    elif not book_room:
        problem = Busy("busy")
    else:
        book_room(size)
        return "", 204
    return render_template("lab/alert.html", problem=problem), problem.status
