"""The wheel's build hook: build the page's files, and put static/ inside the package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class StaticHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root).resolve()
        built = runpy.run_path(str(root / "webapp" / "build.py"))["build"]()
        left_out = ("node_modules", "built")
        for path in (built, *(p for p in (root / "static").iterdir() if p.name not in left_out)):
            build_data["force_include"][str(path)] = f"webapp/{path.relative_to(root).as_posix()}"
