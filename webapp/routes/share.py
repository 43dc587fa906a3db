"""The dialog for sharing, with its QR code."""

import ipaddress
from urllib.parse import urlsplit

import segno
from flask import Blueprint, render_template, request

from ols_lab.problems import Problem, TableMissing
from webapp.exports.positions import moving_columns
from webapp.routes.asking import asked_state
from webapp.state.study import open_study

LONGEST_SCANNABLE = 700

blueprint = Blueprint("share", __name__)


@blueprint.post("/share")
def dialog() -> str:
    """`link` is the address that the page made for its state, or empty if the table is too large."""
    state, link = asked_state(), request.form.get("link", "")
    scannable = 0 < len(link.encode(errors="replace")) <= LONGEST_SCANNABLE and link.isascii()
    code = segno.make(link, error="l", micro=False) if scannable else None
    try:
        study = open_study(state)
        columns, moving = study.design.names, moving_columns(study, ())
    except TableMissing:
        raise
    except Problem:  # A table that cannot be fitted can still be sent to someone who may mend it.
        columns, moving = (), ()
    return render_template(
        "lab/share.html",
        columns=columns,
        moving=moving,
        state=state,
        link=link,
        qr=code and code.svg_data_uri(light="white", omitsize=True),
        is_local=is_local(link),
    )


def is_local(link: str) -> bool:
    """Whether only this computer can reach the link."""
    try:
        host = urlsplit(link).hostname or ""
        if host == "localhost" or host.endswith(".localhost"):
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
