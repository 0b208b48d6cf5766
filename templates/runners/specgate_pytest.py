"""Gives each test's outcome as a line of JSON. pytest's JUnit report names neither files nor node ids."""

import json
import os

import pytest

# Taken out of the environment, so that neither xdist's workers nor a pytest that a test starts report twice.
REPORT = os.environ.pop("TEST_RESULTS_FILE", None)
ROOT = []
# pytest takes a bracket in an argument for a parameter, so such files are reached through a folder above them.
BRACKETED = json.loads(os.environ.get("TEST_BRACKETED_FILES", "[]"))


def write(**fields):
    if REPORT:
        with open(REPORT, "a", encoding="utf-8") as report:
            report.write(json.dumps(fields) + "\n")


def record(report, outcome):
    path, _, name = report.nodeid.partition("::")
    file = os.path.realpath(os.path.join(ROOT[0], path))
    text = report.longreprtext if outcome == "failed" else ""
    errors = [line[1:] for line in text.splitlines() if line.startswith("E ")]
    write(suite=file, name=name or file, outcome=outcome, message="\n".join(errors) or text, stack=text)


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    # A few files cannot reach the coverage that the whole project must.
    early_config.known_args_namespace.no_cov = True
    yield


def pytest_configure(config):
    ROOT.append(str(config.rootdir))
    config.option.looponfail = False


def pytest_collection_modifyitems(items):
    if BRACKETED:
        items[:] = [item for item in items if os.path.realpath(str(item.fspath)) in BRACKETED]


def pytest_collectreport(report):
    if not report.passed:
        record(report, report.outcome)


def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        record(report, report.outcome)


def pytest_sessionfinish():
    write(isComplete=True)
