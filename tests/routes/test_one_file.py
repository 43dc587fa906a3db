"""What a lab that is saved as one file holds."""

import base64
import json
import re
import zlib

import numpy as np
import pytest

import ols_lab
from tests.samples import HOSTILE, as_csv


def screens(html):
    packed = re.search(r'id="recorded">(.*?)<', html)[1]
    recorded = json.loads(zlib.decompress(base64.b64decode(packed)))
    return [screen | {"columns": recorded["columns"]} for screen in recorded["labs"][0]]


def replies(screen):
    """Each recorded β, and its RSS."""
    betas, values = (
        screen["columns"][screen["recording"]["rss"][key]] for key in ("beta", "value")
    )
    return np.array([beta.split(",") for beta in betas], float), list(map(float, values))


@pytest.mark.parametrize(("p", "offset"), [(1, 0), (1, 2020), (4, 2020)])
def test_every_recorded_rss_is_right_and_both_betas_are_met_exactly(client, fit, p, offset):
    rng = np.random.default_rng(p + offset)
    x = rng.normal(size=(30, p)).round(2) + offset
    y = (x - offset).sum(axis=1) + rng.normal(size=30).round(2)
    form = {"data": as_csv(x, y), "view": "none"}
    best = fit(**form)["beta"]
    guess = [value + 0.001 * (j + 1) for j, value in enumerate(best)]
    html = client.post("/api/export/html", data={**form, "beta": ",".join(map(repr, guess))}).text
    for screen, through in zip(screens(html), (guess, best), strict=True):
        betas, recorded = replies(screen)
        misses = y - betas[:, :1] - betas[:, 1:] @ x.T
        assert recorded == pytest.approx((misses**2).sum(axis=1), rel=1e-7)
        assert through in betas.tolist()
        assert [len(axis) >= 41 for axis in screen["recording"]["axes"]] == [True, True]
        # With years as x, a grid that ignored the valley would be thousands of times off.
        assert np.median(recorded) < 50 * min(recorded)


def test_the_author_picks_the_two_that_move(client):
    form = {"dataset": "stack-loss", "view": "none", "move": ["intercept"]}
    form["move"].append(client.post("/api/fit", data=form).json["terms"][3])
    first, _ = screens(client.post("/api/export/html", data=form).text)
    assert first["recording"]["moving"] == [0, 3]
    refused = client.post("/api/export/html", data={"move": "nothing"})
    assert (refused.status_code, refused.json["error"]["code"]) == (422, "unknown_column")


def test_a_large_table_fits_the_limit_and_a_hostile_name_stays_text(client):
    x = np.random.default_rng(1).normal(size=(3000, 4))
    data = as_csv(x[:, :3], x.sum(axis=1)).replace("x1", HOSTILE.replace(",", "") + "</script>", 1)
    reply = client.post("/api/export/html", data={"data": data})
    assert reply.status_code == 200 and len(reply.data) <= 2_000_000
    assert "<img src=x" not in reply.text
    assert not re.search(r'<(script|link|img)[^>]* (src|href)="(?!data:)', reply.text)


def test_show_gives_a_frame_for_a_notebook_and_saves_the_file(tmp_path):
    data = {"x": [1, 2, 3, 4, 5], "y": [2, 3, 5, 4, 6]}
    figure = ols_lab.show(data, "y ~ x", view="scatter", beta=(1, 1), lang="zh")
    figure.save(tmp_path / "lab.html")
    saved = (tmp_path / "lab.html").read_text("utf-8")
    assert '<html lang="zh"' in saved and 'data-value="2.0' in saved
    assert figure._repr_html_().startswith("<iframe") and "<script" not in figure._repr_html_()
    with pytest.raises(TypeError, match="veiw"):
        ols_lab.show(data, "y ~ x", veiw="bowl")
    with pytest.raises(ValueError, match="scatter, projection, bowl"):
        ols_lab.show(data, "y ~ x", view="bowll")
