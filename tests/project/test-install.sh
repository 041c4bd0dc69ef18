#!/bin/sh
# test-install.sh SOURCE TROUPE: installed alone under any prefix, the runtime is found by pkg-config,
# and a game links it either way.
set -eu
source=$1
troupe=$(realpath "$2")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
prefix=$folder/prefix

meson setup build "$source" --prefix "$prefix" --libdir lib --buildtype plain -Dprograms=none
meson install -C build --quiet
rm -r build
test "$(ls "$prefix/include")" = troupe.h

export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
"$troupe" --version | grep -F "$(pkg-config --modversion troupe)"
"$troupe" export "$source/data/examples/market-day.troupe" -o story.json
${CC:-cc} "$source/tests/runtime/tiny-game.c" -o game $(pkg-config --cflags --libs troupe)
LD_LIBRARY_PATH="$prefix/lib" ./game story.json 1 | grep '^== .* ==$'

rm "$prefix"/lib/libtroupe.so*
${CC:-cc} "$source/tests/runtime/tiny-game.c" -o game $(pkg-config --static --cflags --libs troupe)
./game story.json 1 | grep '^== .* ==$'
