"""The measurements that were saved on this computer."""

from itertools import islice

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from liquet.errors import NotFound
from liquet.evaluation.runs.report import POLICY, report
from liquet.evaluation.runs.saved import load_run, runs_folder, saved_runs
from liquet.evaluation.runs.score import score
from liquet.web.context import Viewer
from liquet.web.render import page

router = APIRouter()
_MOST_RUNS = 100


@router.get("/runs")
def run_list(request: Request, _: Viewer) -> Response:
    return page(request, "runs.html", scores=[score(each) for each in islice(saved_runs(runs_folder()), _MOST_RUNS)])


@router.get("/runs/{name}")
def run_report(_: Viewer, name: str) -> Response:
    if not (path := next((each for each in runs_folder().glob("*.json") if each.stem == name), None)):
        raise NotFound(f"There is no saved run {name}.")
    shown = report([load_run(path)], islice(saved_runs(runs_folder()), _MOST_RUNS))
    return HTMLResponse(shown, headers={"Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'"})
