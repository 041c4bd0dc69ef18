"""Takes the pictures of ../directing.md. It is run as make-screenshots.py is, and needs the same."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "data" / "examples" / "dinner-party.troupe"
sys.path.insert(0, str(HERE.parents[1] / "tests" / "editor"))

from driver import Editor, write_settings, xdotool  # noqa: E402


def search_for(editor, words):
    editor.key("ctrl+f", "ctrl+a")
    editor.type(words)
    editor.click(editor.centre(words, "label", editor.find("Outline")))


def snap(editor, name, pane, height=None):
    left, top, width, whole = editor.box(pane, "filler" if pane == "Inspector" else "panel")
    editor.key("alt+1")  # So that nothing in the picture has the focus ring.
    editor.photograph(HERE / f"directing-{name}.png", part=(left, top, width, height or whole))


def scroll_to_foot(editor):
    left, top, _, height = editor.box("Inspector", "filler")
    xdotool("mousemove", left + 6, top + height // 2, "click", "--repeat", 40, "--delay", 20, 5)


def snap_section(editor, name, title, next_title):
    inspector = editor.find("Inspector", "filler")
    left, _, width, _ = editor.box("Inspector", "filler")
    editor.key("alt+1")
    top, foot = (editor.box(words, "label", inspector)[1] for words in (title, next_title))
    editor.photograph(HERE / f"directing-{name}.png", part=(left, top - 6, width, foot - top))


write_settings("width=1400\nheight=900\npreview-height=480\n", for_pictures=True)
with Editor(sys.argv[1], EXAMPLE) as editor:
    search_for(editor, "Director")
    editor.find("Scenes on offer", "label")
    snap(editor, "sheet", "Inspector", 760)

    scroll_to_foot(editor)
    inspector = editor.find("Inspector", "filler")
    editor.click(editor.centre("until it begins, the last bottle is not opened", "label", inspector))
    editor.find("Until the scene", "label")
    snap_section(editor, "safeguard", "Keeping the plot possible", "Plots")

    for words, name, title in [
        ("Snatch it", "contest", "Contest"),
        ("A hard word", "onlookers", "Onlookers"),
    ]:
        search_for(editor, words)
        editor.find(title, "label")
        scroll_to_foot(editor)
        snap_section(editor, name, title, "Note")

    editor.click(editor.centre("Director", "page tab"))
    editor.click(editor.centre("Player improvises", "check box"))
    editor.press("Run")
    editor.wait("a plot", lambda: editor.look("You slip in, and pull the door to.", "label"))
    editor.key("F5")
    snap(editor, "tab", "Preview")

    editor.click(editor.centre("Maud’s secret", "push button", editor.find("Preview", "panel")))
    editor.find("Steps, in order", "label")
    snap(editor, "plot", "Inspector", 490)

    editor.press("Rehearse")
    editor.find("How runs follow the arc", "label")
    left, top, width, _ = editor.box("How runs follow the arc", "label")
    editor.photograph(HERE / "directing-rehearsal.png", part=(left - 8, top - 8, width + 16, 232))
