"""maturin's build backend, with the `tabhand` executable added to the wheel.

maturin builds an extension or an executable, not both. So the executable is built first and put
where maturin picks up a wheel's scripts. TABHAND_PROFILE names the cargo profile (default
release), and TABHAND_EXECUTABLE an executable that is already built.
"""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import build_sdist as build_sdist
from maturin import get_requires_for_build_editable as get_requires_for_build_editable
from maturin import get_requires_for_build_sdist as get_requires_for_build_sdist
from maturin import get_requires_for_build_wheel as get_requires_for_build_wheel
from maturin import prepare_metadata_for_build_editable as prepare_metadata_for_build_editable
from maturin import prepare_metadata_for_build_wheel as prepare_metadata_for_build_wheel

Settings = Mapping[str, Any] | None

_NAME = "tabhand.exe" if os.name == "nt" else "tabhand"
_SCRIPTS = Path("target/wheel-data/scripts")

if not shutil.which("cargo"):
    raise SystemExit("Building tabhand from source needs Rust. Install it from https://rustup.rs.")
# Every step of maturin insists on the folder.
_SCRIPTS.mkdir(parents=True, exist_ok=True)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return maturin.build_wheel(wheel_directory, _stage(config_settings), metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return maturin.build_editable(wheel_directory, _stage(config_settings), metadata_directory)


def _stage(settings: Settings) -> Settings:
    """Puts the executable in place, and gives maturin's settings for the same profile."""
    profile = os.environ.get("TABHAND_PROFILE") or "release"
    executable = os.environ.get("TABHAND_EXECUTABLE") or _compile(profile)
    shutil.copy(executable, _SCRIPTS / _NAME)
    arguments = [*maturin.get_maturin_pep517_args(settings), "--profile", profile]
    return {**(settings or {}), "maturin.build-args": arguments}


def _compile(profile: str) -> Path:
    command = ["cargo", "build", "--locked", "--profile", profile, "-p", "tabhand"]
    subprocess.run(command, check=True)
    target = Path(os.environ.get("CARGO_TARGET_DIR") or "target")
    return target / ("debug" if profile == "dev" else profile) / _NAME
