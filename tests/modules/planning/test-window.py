"""Draws a goal and its steps without typing an expression, and sees the plan run. Given a folder
after the program, it also takes pictures."""

import sys
from pathlib import Path

from designer import Designer
from driver import field_with_keys, text_of, write_settings

STORY = """<story format="2" title="A flat tyre">
  <variable id="spare_out" title="the spare is out" type="bool"/>
  <variable id="flat_off" title="the flat is off" type="bool"/>
  <variable id="spare_on" title="the spare is on" type="bool"/>
  <kind id="driver" title="Driver"/>
  <character id="ines" kind="driver" name="Ines" tree="day"/>
  <routine id="day" title="Day" root="action_000000"><action id="action_000000"/></routine>
</story>"""
SPARE, FLAT, FIT = "Take the spare out", "Take the flat off", "Fit the spare"

program, *pictures = sys.argv[1:]
story = Path.home() / "tyre.troupe"
story.write_text(STORY)


def photograph(name):
    if pictures:
        editor.screenshot(Path(pictures[0]) / f"{name}.png")


def add_card(words):
    editor.key("alt+2", "Insert")
    editor.wait("an empty search", lambda: (f := field_with_keys(canvas)) and not text_of(f))
    editor.write(words, canvas, "Return")


def choose(menu, words):
    editor.click(editor.centre(menu, "push button", inspector))
    editor.find("Search", within=inspector)
    editor.write(words, inspector, "Return")
    editor.wait("the search to end", lambda: not editor.look("Search", within=inspector))


def add_step(title, outcome):
    add_card(title)
    editor.find(title, "list item", canvas)
    choose("Add a line or an effect", outcome)


write_settings("width=1400\nheight=900\n", bool(pictures))
with Designer(program, story) as editor:
    canvas, inspector, preview = (editor.find(name) for name in ("Canvas", "Inspector", "Preview"))
    add_card("goal")
    editor.find("Goal", "list item", canvas)
    choose("Add a condition", "the spare is on")
    photograph("goal")
    editor.key("alt+2", "Return")
    editor.find("Back to the page before", "push button")
    add_step(SPARE, "now the spare is out")
    add_step(FLAT, "now the flat is off")
    add_step(FIT, "now the spare is on")
    choose("Add a condition", "the spare is out")
    editor.find("the spare is out", "label", inspector)
    choose("Add a condition", "the flat is off")
    editor.find("No problems")

    editor.key("ctrl+b")
    editor.click(editor.centre("Plan", "page tab", preview))
    editor.key("F5")
    editor.find("3 steps, effort 3", "label", preview)
    editor.find(f"so that the flat is off, for “{FIT}”", "label", preview)
    photograph("plan")
    editor.key("F7")
    editor.find("No plan is under way", "label", preview)
    editor.key("ctrl+s")
    editor.wait("the save", lambda: 'when="spare_out and flat_off"' in story.read_text())
    assert 'achieves="spare_on" using="what_ines_can_do"' in story.read_text()
    editor.quit()
