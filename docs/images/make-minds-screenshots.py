"""Takes the pictures of ../senses.md and ../learning.md. It is run as make-screenshots.py is, and
needs the same.
"""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "data" / "examples"
sys.path.insert(0, str(HERE.parents[1] / "tests" / "editor"))

from driver import Editor, descendants, write_settings  # noqa: E402


def search_for(editor, words):
    editor.key("ctrl+f", "ctrl+a")
    editor.type(words)
    editor.click(editor.centre(words, "label", editor.find("Outline")))


def watch_in(editor, tab):
    editor.key("ctrl+shift+F9")
    editor.click(editor.centre(tab, "page tab"))
    editor.click(editor.centre("Player improvises", "check box"))


def play_until(editor, pattern, key="shift+F7", within="Transcript"):
    pane = editor.find(within)
    for _ in range(300):
        if any(re.search(pattern, node.get_name() or "") for node in descendants(pane)):
            return
        editor.key(key)
    raise AssertionError(f"“{pattern}” never came.")


def snap(editor, name, pane, height=None):
    left, top, width, whole = editor.box(pane, "filler" if pane == "Inspector" else "panel")
    editor.key("alt+1")  # So that nothing in the picture has the focus ring.
    editor.photograph(HERE / f"{name}.png", part=(left, top, width, height or whole))


write_settings("width=1400\nheight=820\n", for_pictures=True)
with Editor(sys.argv[1], EXAMPLES / "night-watch.troupe") as editor:
    editor.press("Run")
    editor.find("Dash to …", "push button")
    editor.key("F5")
    editor.press("Dash to …")
    editor.press("the well")
    watch_in(editor, "Stage")
    play_until(editor, "Coming, |I’m coming|the goat again")  # Any answer to the call.
    snap(editor, "senses-stage", "Preview")
    search_for(editor, "Guard")
    editor.click(editor.centre("It sees, hears and smells", "label"))
    editor.click(editor.centre("Diagram of the view cones"))
    editor.key("Tab")
    snap(editor, "senses-cones", "Inspector", 700)

with Editor(sys.argv[1], EXAMPLES / "creature.troupe") as editor:
    watch_in(editor, "Mind")
    play_until(editor, "Psst")
    editor.press("Scold")
    snap(editor, "learning-opinions", "Preview", 300)
    editor.press("Intention")
    play_until(editor, "Intention, then its rivals", "F7", "Preview")
    snap(editor, "learning-intention", "Preview", 350)
    search_for(editor, "Hunger")
    editor.find("What makes it felt", "label")
    snap(editor, "learning-desire", "Inspector", 615)
