"""A Problem to its reply: JSON for the API, the alert for htmx, a page for a visitor."""

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from webapp.routes.asking import translator

blueprint = Blueprint("errors", __name__)
LAYOUT_PROBLEMS = {
    *("second_table", "tables_beside", "notes_beside", "names_repeat", "summary_rows", "sideways"),
    *("header_or_data", "title_or_names", "name_has_number", "uneven_row", "uneven_header"),
    *("uneven_lists", "one_row", "one_column", "no_rows", "no_numbers", "text_response"),
    *("bad_number", "bad_date", "missing_code", "date_or_number", "truncated", "size_or_data"),
}


@blueprint.app_template_global()
def can_point(problem: Problem) -> bool:
    """Whether pointing at the table may settle this problem."""
    return problem.code in LAYOUT_PROBLEMS


@blueprint.app_errorhandler(Problem)
def explain(problem: Problem, status: int | None = None) -> ResponseReturnValue:
    status = status or problem.status
    if request.path.startswith("/api/"):
        t = translator()
        error: dict[str, object] = {
            "code": problem.code,
            "message": t.problem(problem, for_program=True),
        }
        if "parameter" in problem.values:
            error["parameter"] = problem.values["parameter"]
        if "start" in problem.values:
            error["place"] = {edge: problem.values[edge] for edge in ("start", "end")}
        if problem.choices:
            error["choices"] = [
                {"label": t(f"answer.{choice.code}", **choice.values), "params": choice.params}
                for choice in problem.choices
            ]
        return jsonify(error=error), status
    template = "error.html" if request.method == "GET" else "lab/alert.html"
    return render_template(template, problem=problem), status


@blueprint.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return explain(TooLarge("too_many_bytes", limit=limits.BYTES >> 20))


@blueprint.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> ResponseReturnValue:
    code = {404: "not_found", 405: "wrong_method", 500: "server_fault"}.get(
        error.code or 0, "bad_request"
    )
    return explain(Problem(code), error.code)
