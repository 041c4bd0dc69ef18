"""Takes the pictures of goals in ../planning.md. It is run as make-screenshots.py is, and needs the
same."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "editor"))

from driver import Editor, write_settings  # noqa: E402

write_settings("width=1580\nheight=980\n", for_pictures=True)
with Editor(sys.argv[1], HERE.parents[1] / "data" / "examples" / "the-heist.troupe") as editor:
    outline, preview = editor.find("Outline"), editor.find("Preview")
    editor.click(editor.centre("What Mab can do", "label", outline))
    editor.photograph(HERE / "planning-steps.png", is_small=True, part=editor.box("Canvas"))

    editor.key("shift+ctrl+F9")
    editor.click(editor.centre("Plan", "page tab", preview))
    while not editor.look("The one key that fits every dog.", within=preview):
        before = editor.describe()
        editor.key("shift+F7")
        editor.wait("the next line", lambda: editor.describe() != before)
    left, top, width, height = editor.box("Preview", "panel")
    editor.photograph(HERE / "planning-plan.png", is_small=True, part=(left, top, width, 440))
