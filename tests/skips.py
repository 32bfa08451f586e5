"""Adds --long-faults, and --no-skips for machines that should have all that the tests need."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--long-faults", action="store_true", help="run the fault tests at full size")


@pytest.fixture(scope="session")
def long_faults(request):
    return request.config.getoption("long_faults")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _strictly((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _strictly((yield), collector.config)


def _strictly(report, config):
    if report.skipped and config.getoption("no_skips") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"--no-skips: {report.longrepr[-1]}"
    return report
