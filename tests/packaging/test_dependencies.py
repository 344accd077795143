"""pyproject.toml, constraints.txt and the imports agree."""

import ast
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
LIBRARIES = [Requirement(line) for line in PROJECT["project"]["dependencies"]]
CONSTRAINTS = (ROOT / "constraints.txt").read_text("utf-8")
PINS = re.findall(r"^([\w.-]+)==([\w.]+)(?: ;.*)?$", CONSTRAINTS, re.MULTILINE)


def is_pinned(requirement):
    versions = [version for name, version in PINS if name == canonicalize_name(requirement.name)]
    return bool(versions) and all(version in requirement.specifier for version in versions)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_pins_meet_every_requirement():
    groups = PROJECT["dependency-groups"]
    tools = [*groups["dev"], *groups["build"], *PROJECT["build-system"]["requires"]]
    required = [*LIBRARIES, *map(Requirement, tools)]
    assert [each for each in required if not is_pinned(each)] == []


def test_what_a_pinned_library_needs_is_pinned_too():
    needed = [
        Requirement(line)
        for library in metadata.distributions()
        if (canonicalize_name(library.name), library.version) in PINS
        for line in library.requires or []
    ]
    here = [each for each in needed if not each.marker or each.marker.evaluate({"extra": ""})]
    assert here
    assert {each.name for each in here if canonicalize_name(each.name) not in dict(PINS)} == set()


def test_the_constraints_hold_only_exact_versions():
    assert len([line for line in CONSTRAINTS.splitlines() if line[0] != "#"]) == len(PINS)
    assert "://" not in CONSTRAINTS


def test_every_library_has_a_lower_bound_and_no_pin():
    for library in LIBRARIES:
        assert {each.operator for each in library.specifier} - {"<", "!="} == {">="}, library


def test_the_libraries_are_those_that_the_wheel_imports():
    packages = [
        ROOT / name for name in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    ]
    modules = {name for p in packages for path in p.rglob("*.py") for name in imported_by(path)}
    modules -= {*sys.stdlib_module_names, *(package.name for package in packages)}
    providers = metadata.packages_distributions()
    imported = {canonicalize_name(providers[module][0]) for module in modules}
    # zoneinfo reads tzdata, and loky uses psutil.
    imported |= {"tzdata", "psutil"}
    assert {canonicalize_name(each.name) for each in LIBRARIES} == imported
