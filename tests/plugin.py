"""What every test shares, the docstrings' examples included. pyproject.toml loads it."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from sybil import Sybil
from sybil.parsers.markdown import PythonCodeBlockParser, SkipParser

import decisiontree as dt
from decisiontree.cli import decisiontree

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")

pytest_collect_file = Sybil(
    parsers=[PythonCodeBlockParser(), SkipParser()],
    path=str(Path(__file__).parents[1]),
    patterns=["*.md"],
    fixtures=["in_scratch"],
).pytest()


@pytest.fixture(autouse=True, scope="session")
def examples(doctest_namespace):
    weather = dt.datasets.load("weather")
    doctest_namespace.update(weather=weather, figure_2=dt.grow(weather))


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


@pytest.fixture
def in_scratch(scratch, monkeypatch):
    """The pages' examples write their files here."""
    monkeypatch.chdir(scratch)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0, typing=None):
        result = CliRunner().invoke(
            decisiontree, list(map(str, arguments)), input=typing, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return command
