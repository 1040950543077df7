"""The package as users get it: its wheel, its types, its listing and its manual."""

import dataclasses
import doctest
import inspect
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import nbclient
import nbformat
import pytest

import carom
import carom.envs


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.skipif("CAROM_WHEEL" not in os.environ, reason="`cargo xtask test python` builds the wheel")
def test_the_wheel_needs_only_numpy_and_runs_the_readme_in_a_fresh_environment(root, tmp_path):
    wheel = Path(os.environ["CAROM_WHEEL"])
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"

    def run(*arguments):
        return subprocess.run(
            [python, "-I", *arguments], cwd=tmp_path, check=True, capture_output=True, text=True
        ).stdout

    run("-m", "pip", "install", wheel)
    assert "-abi3-" in wheel.name
    assert re.findall(r"^(\w+)", run("-m", "pip", "freeze"), re.MULTILINE) == ["carom", "numpy"]
    [example] = examples(root / "README.md")
    assert run("-c", example).startswith("[[5.")
    assert (tmp_path / "ball.gif").read_bytes().startswith(b"GIF")
    assert {"py.typed", "_native.pyi"} <= {path.name for path in tmp_path.glob("env/**/carom/*")}


def test_the_stubs_are_the_module_s(root, tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "carom._native", "--mypy-config-file", root / "pyproject.toml"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_type_checker_sees_the_types_of_properties_and_keywords(root, tmp_path):
    lines = {
        "import carom": True,
        "ball = carom.World(gravity=(0, 1)).add(carom.Circle(1), position=[1, 2])": True,
        "x: float = (ball.position * 2).x + ball.world.bodies[0].angle": True,
        "ball.velocity = (1, 2); ball.world.velocities = (1, 2); ball.friction = None": True,
        "carom.World(record={'hits'}).add_many(carom.Circle([0.1, 0.2]), data={'kind': 'coin'})": True,
        "y: str = ball.mass": False,
        "ball.mass = 'heavy'": False,
        "ball.world.add(carom.Circle(1), positon=(1, 2))": False,
        "ball.world.add_joint('hing', ball)": False,
        "ball.sleeping = True": False,
    }
    (tmp_path / "user.py").write_text("\n".join(lines))
    done = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "user.py"], cwd=root, capture_output=True, text=True
    )
    wrong = {int(line) for line in re.findall(r"user\.py:(\d+): error", done.stdout)}
    assert wrong == {line for line, is_right in enumerate(lines.values(), 1) if not is_right}, done.stdout


@pytest.mark.parametrize("page", ["python.md", "python-batches.md", "pymunk.md"])
def test_the_manual_s_examples_run_in_order(root, page, tmp_path):
    script = "\n".join(examples(root / "docs" / page))
    assert "carom." in script
    (tmp_path / "page.py").write_text(script, encoding="utf-8")
    done = subprocess.run([sys.executable, "page.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def members():
    """Each public name, and what it names."""
    for module in carom, carom.envs:
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, thing
            for kind in getattr(thing, "__mro__", ()):
                if kind.__module__.startswith("carom"):
                    own = {**dict.fromkeys(vars(kind).get("__annotations__", ())), **vars(kind)}
                    yield from ((f"{path}.{it}", own[it]) for it in own if not it.startswith("_"))


def test_the_docstrings_examples_are_true():
    parser, runner = doctest.DocTestParser(), doctest.DocTestRunner()
    for path, thing in [("carom", carom), *members()]:
        if ">>>" in (thing.__doc__ or ""):
            runner.run(parser.get_doctest(thing.__doc__, dict(vars(carom)), path, None, None))
    assert (runner.failures, runner.tries > 10) == (0, True)


def test_every_public_class_call_and_property_has_a_docstring():
    documented = [(path, it) for path, it in members() if callable(it) or isinstance(it, property | classmethod)]
    assert [path for path, it in documented if not it.__doc__] == []


def listing():
    """A line for each name and for each parameter, so that a new parameter only adds a line."""
    for path, thing in members():
        if isinstance(thing, property):
            yield from [f"{path}  get", f"{path}  set"][: 2 if thing.fset else 1]
            continue
        thing = getattr(thing, "__func__", thing)
        if not callable(thing):
            yield f"{path}  get"
            continue
        yield f"{path}  {'class' if isinstance(thing, type) else 'call'}"
        if isinstance(thing, type):
            bases = (it for it in thing.__mro__[1:-1] if it.__module__ in ("builtins", "carom"))
            yield from (f"{path}  is a {base.__name__}" for base in bases)
            if not (dataclasses.is_dataclass(thing) or "__init__" in vars(thing) or hasattr(thing, "_fields")):
                continue
            if thing in (carom.Trace, carom.Snapshot):
                continue
        parameters = [it for it in inspect.signature(thing).parameters.values() if it.name not in ("self", "cls")]
        for place, it in enumerate(parameters):
            if it.kind is it.VAR_KEYWORD:
                keywords = getattr(getattr(it.annotation, "__args__", [None])[0], "__annotations__", ["..."])
                yield from (f"{path}  keyword {name}" for name in keywords)
            else:
                where = "keyword" if it.kind is it.KEYWORD_ONLY else f"argument {place}"
                yield f"{path}  {where} {it.name}" + ("" if it.default is it.empty else f" = {it.default!r}")
    for name, spec in carom.envs.gymnasium.registry.items():
        if spec.namespace == "carom":
            yield f"{name}  environment"


def test_the_api_listing_is_whole_and_only_grows(root):
    path, now = root / "python/api.txt", set(listing())
    listed = set(path.read_text(encoding="utf-8").splitlines())
    assert listed - now == set(), "programs may use these, so they must stay"
    if os.environ.get("CAROM_UPDATE_API"):
        path.write_text("".join(f"{line}\n" for line in sorted(now)), encoding="utf-8")
    else:
        assert now - listed == set(), "if these are meant to be public for good, run this with CAROM_UPDATE_API=1"


def test_the_notebook_finds_henderson_s_equation_of_state(root, tmp_path):
    notebook = nbformat.read(root / "python/examples/hard_disks.ipynb", as_version=4)
    client = nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    client.execute(env={name: value for name, value in os.environ.items() if name != "MPLBACKEND"})
    shown = [kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())]
    assert (shown.count("image/png"), shown.count("text/html")) == (2, 1)
