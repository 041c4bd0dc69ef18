#!/bin/sh
# A game that knows only troupe.h prints what `troupe play` prints for the same seed and choices.
set -eu
troupe=$1 game=$2 story=$3
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

"$troupe" export "$story" -o "$folder/story.json"
"$game" "$folder/story.json" 7 >"$folder/game.txt"
yes 1 | "$troupe" play "$story" --seed 7 >"$folder/play.txt" 2>/dev/null
grep -q '^== .* ==$' "$folder/game.txt"
diff "$folder/play.txt" "$folder/game.txt"
