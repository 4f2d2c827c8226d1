"""Where the maps are."""

from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
EXAMPLES = REPOSITORY / "static" / "examples"
GERMANY = EXAMPLES / "germany-roads.csv", EXAMPLES / "germany-cities.csv"
ROMANIA = EXAMPLES / "romania-roads.csv", EXAMPLES / "romania-cities.csv"
MOVINGAI = REPOSITORY.parent / "shared" / "data" / "movingai"

needs_movingai = pytest.mark.skipif(
    not MOVINGAI.is_dir(),
    reason="the Moving AI maps may not be redistributed, and ../shared/data/movingai is absent",
)
