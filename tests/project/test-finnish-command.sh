#!/bin/sh
# The command speaks Finnish in the build folder, and in an installation that has been moved.
set -eu
troupe=$1 bindir=$2 localedir=$3
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
mkdir -p "$folder/$bindir" "$folder/$localedir"
cp "$troupe" "$folder/$bindir"
cp -R "$TROUPE_CATALOGUES/fi" "$folder/$localedir"
ln -s "$folder/$bindir/troupe" "$folder/link"
echo '<story format="1"><character id="aino" kind="elf"/></story>' >"$folder/story.troupe"

for program in "$troupe" "$folder/$bindir/troupe" "$folder/link"; do
    "$program" --help | grep 'Komennot:'
    "$program" check "$folder/story.troupe" 2>&1 | grep 'Hahmotyyppiä ”elf” ei ole.'
done
