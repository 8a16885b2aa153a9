"""Cuts Noto Sans CJK down to kana and the letters that the Japanese translations use."""

import subprocess
from pathlib import Path

CONTENT = Path(__file__).resolve().parents[2] / "content"
NOTO = Path("/usr/share/fonts/opentype/noto")
# Punctuation, hiragana and katakana, for players' names.
ALWAYS = "3000-3003,3005,300c-300f,3041-3096,30a1-30fc,ff01,ff08-ff09,ff1a,ff1f,ff5e"
FIRST_WIDE = 0x2000

letters = {ord(letter) for path in CONTENT.glob("languages/**/ja.po")
           for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")
           for letter in line}
used = [f"{letter:x}" for letter in sorted(letters) if letter >= FIRST_WIDE]
for weight in ("Regular", "Bold"):
    output = CONTENT / f"fonts/fallback/swarf/japanese-{weight.lower()}.otf"
    # The first face of the collection has the Japanese forms.
    subprocess.run(["hb-subset", NOTO / f"NotoSansCJK-{weight}.ttc", "--face-index=0",
                    f"--unicodes={','.join([ALWAYS, *used])}", "--desubroutinize",
                    "--drop-tables+=GSUB,GPOS,BASE,VORG,vhea,vmtx", "--name-IDs+=13,14",
                    f"--output-file={output}"], check=True)
