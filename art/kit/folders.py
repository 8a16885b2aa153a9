"""Where the scripts write."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONTENT = ROOT / "content"
ADVENTURE = ROOT / "tool" / "starter" / "adventure" / "content"  # what Scrapstorm does not use
