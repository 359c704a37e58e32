"""A call that worked with the release still works, and a result still has its attributes."""

import dataclasses
import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

RELEASED = json.loads(Path(__file__).with_name("signatures.json").read_text())


def parameters_of(function):
    """Each as its name, whether it can be given by position, and its default if that is plain."""
    if isinstance(function, type) and issubclass(function, Exception):
        return []
    return [
        [name, parameter.kind is not parameter.KEYWORD_ONLY, default_of(parameter)]
        for name, parameter in inspect.signature(function).parameters.items()
    ]


def default_of(parameter):
    if parameter.default is parameter.empty:
        return "required"
    is_plain = isinstance(parameter.default, str | int | float | tuple | None)
    return json.dumps(parameter.default) if is_plain and parameter.name != "workers" else "optional"


def attributes_of(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = {*dir(kind), *(field.name for field in fields)} - set(dir(ValueError))
    return sorted(name for name in names if not name.startswith("_"))


@pytest.mark.parametrize("name", RELEASED["parameters"])
def test_released_calls_still_work(name):
    released, present = RELEASED["parameters"][name], parameters_of(resolve_name(name))
    for place, (parameter, by_position, default) in enumerate(released):
        (now,) = [each for each in present if each[0] == parameter]
        assert default in ("required", now[2]), parameter
        assert not by_position or (now[1] and present.index(now) == place), parameter
    required = {parameter for parameter, _, default in present if default == "required"}
    assert required <= {parameter for parameter, _, _ in released}


@pytest.mark.parametrize("name", RELEASED["attributes"])
def test_released_classes_keep_their_attributes(name):
    assert set(RELEASED["attributes"][name]) <= set(attributes_of(resolve_name(name)))


@pytest.mark.parametrize("package", ["engine.maze", "engine.lianliankan"])
def test_released_names_stay_public(package):
    names = {name.split(".")[2] for name in RELEASED["parameters"] if name.startswith(package)}
    assert names
    assert names <= set(resolve_name(package).__all__)
