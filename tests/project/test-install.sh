#!/bin/sh
# Installed under any prefix, the command and the library work without the checkout's build.
set -eu
source=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
prefix=$folder/prefix

meson setup build "$source" --prefix "$prefix" --libdir lib --buildtype plain -Dprograms=cli \
    -Dtests=false
meson install -C build --quiet
rm -r build

"$prefix/bin/troupe" export "$prefix/share/troupe/examples/market-day.troupe" -o story.json
test -f "$prefix/share/troupe/schema/story.xsd"
${CC:-cc} "$source/tests/runtime/tiny-game.c" -o game \
    $(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs troupe)
LD_LIBRARY_PATH="$prefix/lib" ./game story.json 1 | grep -q '^== .* ==$'
