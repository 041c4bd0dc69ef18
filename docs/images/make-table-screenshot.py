"""Takes the picture of ../tables.md. It is run as make-screenshots.py is, and needs the same."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "editor"))

from driver import Editor, write_settings  # noqa: E402

write_settings("width=1200\nheight=520\noutline=0\ninspector=0\npreview=0\n", for_pictures=True)
with Editor(sys.argv[1], HERE.parents[1] / "data" / "examples" / "the-forge.troupe") as editor:
    editor.key("ctrl+shift+l")
    editor.find("Words by speaker")
    editor.key("Next", "Next", "Next", "Up", "Up", "Up", "Up", "Up", "Up")
    editor.photograph(HERE / "table-lines.png", is_small=True)
