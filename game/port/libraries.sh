# shellcheck shell=sh
# Fetches and builds the libraries for game/build, once for each user. Needs game/setup.sh.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hearsay
SOURCE_PACKAGES='buddy cjson cmocka expat freetype fribidi harfbuzz libsdl2 libsdl2-image
    libsdl2-mixer libsdl2-ttf libzstd zlib'

# Runs apt-get or apt-cache with lists of our own, so the system's stay as they are.
private_apt() {
    program=$1
    shift
    "$program" -q -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$CACHE/apt/parts" \
        -o "Dir::State::Lists=$CACHE/apt/lists" -o "Dir::Cache=$CACHE/apt" "$@"
}

# Asks the system's own repositories for their lists of source packages.
list_source_packages() {
    rm -rf "$CACHE/apt"
    mkdir -p "$CACHE/apt/parts" "$CACHE/apt/lists/partial"
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
        [ ! -r "$list" ] || sed -e 's/^deb[[:space:]]/deb-src /' -e 's/^Types:.*/Types: deb-src/' \
            "$list" >"$CACHE/apt/parts/${list##*/}"
    done
    # A repository that has no sources fails the update, though the others have all that we need.
    private_apt apt-get update >"$CACHE/apt/update.log" 2>&1 || true
}

# fetch_source PACKAGE: unpacks the newest version that can be had, as a mirror may lag behind.
fetch_source() {
    for version in $(private_apt apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -ruV); do
        rm -rf "$CACHE/apt/work"
        mkdir "$CACHE/apt/work"
        if (cd "$CACHE/apt/work" && private_apt apt-get source --only-source "$1=$version") \
            >>"$CACHE/apt/update.log" 2>&1; then
            mv "$CACHE"/apt/work/*/ "$CACHE/sources/$1"
            return
        fi
    done
    tail -n 20 "$CACHE/apt/update.log" >&2
    say "cannot fetch the source package $1; unpack it into $CACHE/sources/$1"
    exit 1
}

fetch_sources() {
    listed=
    mkdir -p "$CACHE/sources"
    for package in $SOURCE_PACKAGES; do
        [ ! -d "$CACHE/sources/$package" ] || continue
        if [ -z "$listed" ]; then
            require "apt=program:apt-get dpkg-dev=program:dpkg-source xz-utils=program:xz"
            say "fetching the libraries' sources into $CACHE/sources"
            list_source_packages
            listed=yes
        fi
        fetch_source "$package"
    done
    rm -rf "$CACHE/apt"
}

# build_libraries NAME COMPILER TOOLCHAIN-FILE RECIPE: sets $libraries to the folder they are in.
# Another compiler or recipe gets another folder.
build_libraries() {
    libraries=$CACHE/$1-$({ "$2" -dumpversion && cat "$4/CMakeLists.txt"; } | cksum | cut -d ' ' -f 1)
    mkdir -p "$CACHE"
    (
        flock 9
        [ ! -d "$libraries" ] || exit 0
        fetch_sources
        say "building the libraries, which takes some minutes the first time"
        rm -rf "$libraries.work"
        configure "$4" "$libraries.work" -G Ninja "-DCMAKE_TOOLCHAIN_FILE=$3" \
            "-DSOURCES=$CACHE/sources" "-DCMAKE_INSTALL_PREFIX=$libraries.work/prefix"
        build "$libraries.work" install
        mv "$libraries.work/prefix" "$libraries"
        rm -rf "$libraries.work"
    ) 9>"$CACHE/lock"
}
