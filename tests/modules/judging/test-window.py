"""Fills a table of examples and corrects a choice from the preview, without typing an expression."""

import sys
from pathlib import Path

from driver import Editor, write_settings

story = Path.home() / "duel.troupe"
story.write_text("""<story format="2" title="Duel">
  <kind id="fighter" title="Fighter" tree="fight">
    <attribute id="bullets" value="4" min="0" max="10"/>
  </kind>
  <character id="rook" kind="fighter" name="Rook"/>
  <tree id="fight" title="Fight" root="tactics">
    <decision id="tactics" title="Tactics"><link ref="shoot"/><link ref="flee"/></decision>
    <action id="shoot" title="Shoot"><say>Bang.</say></action>
    <action id="flee" title="Flee"><say>Bye.</say></action>
  </tree>
</story>""")


def take(row, role="push button"):
    editor.find(row, role).do_action(0)


def fill(cell, tabs, digit):
    editor.key(*["Tab"] * tabs)
    editor.wait(
        f"“{cell}” to have the keys", lambda: (f := editor.focused_field()) and f.get_name() == cell
    )
    editor.type(digit)


write_settings("width=1400\nheight=900\n")
with Editor(sys.argv[1], story) as editor:
    x, y, width, _ = editor.box("Tactics", "list item")
    editor.click((x + width // 2, y + 8))
    editor.press("How to choose")
    take("by example")
    editor.focus_window("Examples for")
    editor.press("Add a Column")
    take("my bullets")
    editor.find("Example 1, my bullets")
    fill("Example 1, my bullets", 4, "5")
    fill("Example 2, my bullets", 3, "1")
    editor.key("Escape")
    editor.wait_until_gone("Add a Column")
    editor.focus_window("Duel")

    editor.key("shift+F7")
    editor.find("75% like example 1; my bullets: 4 here, 5 there")
    editor.click(editor.centre("Here, Do This Instead"))
    take("Flee", "menu item")
    editor.find("100% like example 3")
    editor.key("ctrl+s")
    editor.wait("the save", lambda: '<seen name="bullets" value="4"/>' in story.read_text())
    editor.quit()
