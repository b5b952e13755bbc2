#!/bin/sh
# Tests game/setup.sh on a pretend machine: PATH holds only stand-ins, so nothing is installed.
set -eu
setup=$(cd "$(dirname "$0")/../.." && pwd)/game/setup.sh
machine=$(mktemp -d)
trap 'rm -rf "$machine"' EXIT
cd "$machine"

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# new_machine UID. Its apt knows the packages "a" and "b", each a program of that name.
new_machine() {
    rm -rf bin notes
    mkdir bin
    for tool in cat chmod env mkdir sed sort touch tr xargs echo; do
        ln -s "$(which "$tool")" bin/
    done
    stand_in id "echo $1"
    stand_in sudo 'echo sudo; exec "$@"'
    # shellcheck disable=SC2016 # These expand when the stand-ins run.
    {
        stand_in apt-cache 'for p; do case $p in a | b) echo "Package: $p" ;; esac; done'
        stand_in apt-get 'shift 4; echo "apt-get $1"; [ "$1" = install ] || exit 100; shift 2
            case "$*" in *unknown*) exit 100 ;; esac
            for p; do touch "bin/$p"; chmod +x "bin/$p"; done'
    }
}

# expect CODE OUTPUT: the output has its lines joined by "|", and ends with the exit code.
expect() {
    found=$({ PATH=$machine/bin /bin/sh -euc ". '$setup'; $1" && echo 0 || echo $?; } 2>&1 |
        sed 's/^hearsay: //' | tr '\n' '|')
    if [ "$found" != "$2|" ]; then
        printf '%s\n  expected: %s|\n  found:    %s\n' "$1" "$2" "$found"
        exit 1
    fi
}

new_machine 0
expect 'require "a=program:a cat=program:cat"' 'installing a|apt-get update|apt-get install|0'
expect 'require a=program:a; prefer a=program:a notes' 0
expect 'require unknown=program:x; echo on' \
    'installing unknown|apt-get update|apt-get install|cannot go on without: unknown|1'
expect 'prefer "b=program:b unknown=program:x" notes' \
    "installing b unknown|apt-get update|apt-get install|installing b|apt-get install|going on \
without these optional packages: unknown|0"
expect 'prefer "b=program:b unknown=program:x" notes' 0

new_machine 1000
expect 'require a=program:a' 'installing a|sudo|apt-get update|sudo|apt-get install|0'
rm bin/sudo
expect 'require b=program:b' \
    'there is no sudo here; as root, run: apt-get update && apt-get install b|cannot go on without: b|1'
rm bin/apt-get bin/apt-cache
expect 'prefer b=program:b notes' \
    "this is not Debian or Ubuntu; please install your system's equivalent of: b|going on without \
these optional packages: b|0"
