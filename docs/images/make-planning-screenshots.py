"""Takes the pictures of goals and soft ranges in ../planning.md. It is run as make-screenshots.py is, and needs the
same."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "editor"))

from driver import Editor, write_settings  # noqa: E402

write_settings("width=1580\nheight=980\n", for_pictures=True)
with Editor(sys.argv[1], HERE.parents[1] / "data" / "examples" / "the-heist.troupe") as editor:
    canvas, preview = editor.find("Canvas"), editor.find("Preview")
    x, y, width, _ = editor.box("Steal the ruby", "list item", canvas)
    editor.click((x + width // 2, y + 8), times=2)
    editor.find("Slip in", "list item", canvas)
    left, top, width, _ = editor.box("Canvas")
    editor.photograph(HERE / "planning-steps.png", is_small=True, part=(left, top, width, 440))

    editor.key("ctrl+f")
    editor.type("he feels bold")
    editor.click(editor.centre("he feels bold", "label", editor.find("Outline")))
    editor.find("Middle")
    left, top, width, _ = editor.box("Inspector", "filler")
    editor.photograph(HERE / "planning-range.png", is_small=True, part=(left, top, width, 490))

    editor.key("shift+ctrl+F9")
    editor.click(editor.centre("Plan", "page tab", preview))
    for _ in range(10):
        editor.key("shift+F7")
    left, top, width, height = editor.box("Preview", "panel")
    editor.photograph(HERE / "planning-plan.png", is_small=True, part=(left, top, width, 380))
