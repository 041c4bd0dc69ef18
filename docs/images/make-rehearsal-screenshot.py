"""Takes the picture of ../rehearsal.md. It is run as make-screenshots.py is, and needs the same."""

import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2] / "tests" / "editor"
sys.path.insert(0, str(TESTS))

from driver import Editor, descendants, xdotool  # noqa: E402

PICTURE = Path(__file__).resolve().with_name("rehearsal.png")

for folder, name, text in [
    ("gtk-4.0", "settings.ini", "[Settings]\ngtk-font-name=Cantarell 11\ngtk-enable-animations=0\n"),
    ("troupe", "editor.ini", "[window]\nwidth=1500\nheight=990\noutline=0\npreview-height=230\n"),
]:
    (Path.home() / ".config" / folder).mkdir(parents=True)  # Never over settings of one's own.
    (Path.home() / ".config" / folder / name).write_text(text)

with Editor(sys.argv[1], TESTS / "review" / "ferry.troupe") as editor:
    editor.press("Rehearse")
    editor.click(editor.centre("A stall", "label"))
    transcript = editor.find("Transcript")
    editor.wait("the run", lambda: any("Ahoy" in n.get_name() for n in descendants(transcript)))
    editor.press("Fit")
    xdotool("mousemove", 0, 0)
    take = ["convert", f"x:{editor.window}", "-shave", "5", "+repage", "-strip", "png:-"]
    editor.wait("a still picture", lambda: len({subprocess.check_output(take) for _ in "123"}) == 1)
    PICTURE.write_bytes(subprocess.check_output(take))
