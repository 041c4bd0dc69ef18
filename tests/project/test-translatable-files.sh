#!/bin/sh
# po/POTFILES lists exactly the files that have text to translate, and xgettext can read them.
set -eu
grep -rlE '\b(_|N_|C_|NC_|ngettext)\(|translatable="yes"|^Name=|<summary>|<comment>' \
    --include='*.c' --include='*.ui' --include='*.desktop.in' --include='*.xml.in' runtime editor data |
    LC_ALL=C sort | diff po/POTFILES -
xgettext --from-code=UTF-8 -k_ -kN_ -f po/POTFILES -o - | grep -q 'divides by zero'
