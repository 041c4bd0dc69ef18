#!/bin/sh
# test-subproject.sh SOURCE TROUPE: a game's Meson build fetches the runtime from a git URL, and
# builds it where json-c is the only library to be found.
set -eu
source=$1
troupe=$(realpath "$2")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
export GIT_CONFIG_GLOBAL=/dev/null

mkdir -p origin game/subprojects libraries
cp -R "$source/meson.build" "$source/meson_options.txt" "$source/runtime" origin
git -C origin init --quiet
git -C origin add .
git -C origin -c user.name=Test -c user.email=test@example.invalid commit --quiet -m Runtime

cp "$source/tests/runtime/tiny-game.c" game
cat >game/subprojects/troupe.wrap <<END
[wrap-git]
url = file://$folder/origin
revision = head

[provide]
dependency_names = troupe
END
cat >game/meson.build <<END
project('game', 'c', default_options: ['c_std=c99', 'buildtype=plain'])
executable('game', 'tiny-game.c', dependencies: dependency('troupe'))
END
cp "$(pkg-config --variable=pcfiledir json-c)/json-c.pc" libraries
export PKG_CONFIG_LIBDIR="$folder/libraries" PKG_CONFIG_PATH=

"$troupe" export "$source/data/examples/market-day.troupe" -o story.json
build_and_play() {
    ninja -C build game
    build/game story.json 1 | grep '^== .* ==$'
    readelf --dynamic build/game >needs
}

meson setup build game -Ddefault_library=static
build_and_play
if grep libtroupe needs; then exit 1; fi

meson configure build -Dtroupe:default_library=shared
build_and_play
grep libtroupe.so.0 needs
