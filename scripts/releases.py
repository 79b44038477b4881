"""The LLVM releases that irkit supports, as src/lang/release.h gives them."""

import re
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "src/lang/release.h"
OLDEST, BASE, NEWEST = map(int, re.findall(r"RELEASE_(?:OLDEST|BASE|NEWEST) = (\d+)", HEADER.read_text()))
RELEASES = range(OLDEST, NEWEST + 1)
