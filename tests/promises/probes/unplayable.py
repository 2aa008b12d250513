"""Names the cards of a file that cannot be played. `cards check` is slower, as it seeks suggestions."""

import json
import sys
from pathlib import Path

from domain.cards.pool import load_pool
from domain.games import ruleset

if __name__ == "__main__":
    request = json.load(sys.stdin)
    print(json.dumps(list(load_pool(ruleset(request["game"]), [Path(request["file"])]).unsupported)))
