#!/bin/sh
# test-library.sh SHARED STATIC: the library shows a game what troupe.h declares, and nothing else.
set -eu
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
header=$here/../../runtime/include/troupe.h
dynamic=$(readelf --dynamic "$1")

echo "The soname, and the libraries needed"
echo "$dynamic" | grep -F 'soname: [libtroupe.so.0]'
if echo "$dynamic" | grep NEEDED | grep -Ev '\[(lib(c|m|json-c)\.so|ld-linux)'; then exit 1; fi

echo "Exported symbols. A new one goes into symbols.txt; none may ever leave it."
nm --dynamic --defined-only --format=just-symbols "$1" | sort | diff "$here/symbols.txt" -
if grep -v '^troupe_' "$here/symbols.txt"; then exit 1; fi

echo "Declared functions"
${CC:-cc} -E -P "$header" | grep -o 'troupe_[a-z_0-9]*(' | tr -d '(' | sort |
    diff "$here/symbols.txt" -

echo "Names in the static library that could clash with a game's"
if nm --extern-only --defined-only --format=just-symbols "$2" | grep -Ev '^(troupe_|tr_|$)|:$'; then
    exit 1
fi

echo "The header"
strict="-fsyntax-only -pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Werror"
for standard in c99 c11 c2x; do
    echo '#include <troupe.h>' |
        ${CC:-cc} -x c -std=$standard $strict -Wstrict-prototypes -I"${header%/*}" -
done
for standard in c++11 c++20; do
    echo '#include <troupe.h>' |
        ${CXX:-c++} -x c++ -std=$standard $strict -Wold-style-cast -I"${header%/*}" -
done
