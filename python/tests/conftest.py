import os
import subprocess
from pathlib import Path

import pytest

import carom

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "Agg"}


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program(root):
    """Runs the native `carom` program, which `cargo xtask test` has built."""
    path = Path(os.environ.get("CARGO_TARGET_DIR", root / "target"), "debug/carom")
    return lambda *arguments: subprocess.run([path, *map(str, arguments)], check=True, capture_output=True).stdout


@pytest.fixture
def room():
    return carom.World(gravity=(0, -10), bounds=((0, 0), (10, 10)))


@pytest.fixture
def ball(room):
    return room.add(carom.Circle(0.5), position=(5, 8), mass=2, name="ball")
