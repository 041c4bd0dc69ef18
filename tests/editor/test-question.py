"""A question and its answer are drawn, given to two characters, and spoken in the preview."""

import sys
from pathlib import Path

from driver import Atspi, Editor, has_state

QUESTION = "Where is my goat?"
ANSWER = "On your roof."
FOCUSED, CHECKED = Atspi.StateType.FOCUSED, Atspi.StateType.CHECKED

story = Path.home() / "neighbours.troupe"
story.write_text("""<story format="1" title="Neighbours">
  <kind id="person" title="Person"/>
  <character id="anna" kind="person" name="Anna" tree="day"/>
  <character id="ben" kind="person" name="Ben"/>
  <setup><join who="anna" to="ben"/></setup>
  <tree id="day" title="Day" root="now">
    <decision id="now" title="What now?"><link ref="ask"/></decision>
    <action id="ask" title="Ask something" uses="question"/>
  </tree>
</story>""")


def write(editor, words):
    """Finishes the search that a double click or a loose wire has opened."""
    editor.find("Search or write")
    editor.type(words)
    editor.key("Return")
    editor.wait_until_gone("Search or write")
    editor.find(words, "list item")


def give(editor, card, name, place_in_cast):
    """The last line of a card opens the list of its owners."""
    x, y, width, height = editor.box(card, "list item", editor.find("Canvas"))
    editor.click((x + width // 3, y + height - 16))
    editor.wait("the cast", lambda: has_state(editor.find("Anna", "check box"), FOCUSED))
    editor.key(*["Tab"] * place_in_cast, "space")
    editor.wait("the tick", lambda: has_state(editor.find(name, "check box"), CHECKED))
    editor.key("Escape")
    editor.wait_until_gone("Who starts with this?")


with Editor(sys.argv[1], story) as editor:
    editor.click(editor.centre("Knowledge", "push button"))
    editor.wait_until_gone("What now?", "list item")
    x, y, width, height = editor.box("Canvas")
    editor.click((x + 60, y + 60), times=2)
    write(editor, QUESTION)
    give(editor, QUESTION, "Anna", 0)
    editor.drag(editor.centre(f"New link from {QUESTION}"), (x + width // 2 + 40, y + 90))
    write(editor, ANSWER)
    give(editor, ANSWER, "Ben", 1)
    editor.find("No problems")

    transcript = editor.find("Transcript")
    for speaker, line in [("Anna", QUESTION), ("Ben", ANSWER)]:
        editor.press("Next Line")
        editor.find(line, "label", transcript)
        editor.find(speaker, "label", transcript)
    editor.find(f"Ben chose “{ANSWER}” in answer to “{QUESTION}”", "label")
    editor.click(editor.centre("Knowledge", "page tab"))
    editor.find(f"Anna has heard “{ANSWER}” from Ben", "label")
