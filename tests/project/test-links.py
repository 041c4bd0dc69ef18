"""Every link in the manual leads to a file and a heading, and every picture is shown somewhere."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


problems = []
unused = set(ROOT.glob("docs/images/*.png"))
for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        goal = (page.parent / file).resolve() if file else page
        unused.discard(goal)
        if not goal.exists() or (anchor and anchor not in anchors(goal)):
            problems.append(f"{page.relative_to(ROOT)}: {link} leads nowhere")
problems += [f"{picture.relative_to(ROOT)} is on no page" for picture in sorted(unused)]
sys.exit("\n".join(problems) or None)
