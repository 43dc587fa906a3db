"""The JSON twin of the sampling view."""

from flask import Blueprint, Response

from ols_lab.problems import TooLarge
from ols_lab.simulation.simulate import simulate
from webapp.drawing.readout import to_json
from webapp.routes.asking import asked_state
from webapp.state.study import open_study
from webapp.views.sampling.settings import (
    MOST_CELLS,
    REPS,
    read_settings,
    reps_within,
    usual_reps,
    world_of,
)

blueprint = Blueprint("simulate", __name__, url_prefix="/api")


@blueprint.post("/simulate")
def redraw() -> Response:
    state = asked_state()
    study = open_study(state)
    settings = read_settings(state, study)
    world = world_of(study, settings.scenario)
    reps, most = state[REPS] or usual_reps(world), reps_within(MOST_CELLS, world)
    if reps > most:
        raise TooLarge(
            "simulation_too_large", parameter=REPS.name, reps=reps, most=most, limit=MOST_CELLS
        )
    totals = simulate(world, settings.seed, reps)
    truth, sigma = settings.beta_in(world), settings.sigma
    reply = {
        "n": world.design.n,
        "terms": world.design.names,
        "reps": reps,
        "seed": settings.seed,
        "sigma": sigma,
        "truth": truth,
        "mean": world.qr.shortest(truth) + sigma * totals.bias,
        "sd": sigma * totals.sd,
        "classical_sd": sigma * world.classical_sd,
        "exact_sd": sigma * world.noise.sd_of(world.weights),
        "coverage": totals.coverage,
    }
    return Response(to_json(reply), mimetype="application/json")
