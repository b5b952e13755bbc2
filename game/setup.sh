# shellcheck shell=sh
# Installing what is missing, and building. Read by game/play, tests/run and .ci/run.
#
# A need is written PACKAGE=KIND:NAME: the Debian package, and how to tell that its job is already
# covered (a program on PATH, a pkg-config module, or a file or folder under /usr).

TOOLS='build-essential=program:cc build-essential=program:make cmake=program:cmake
    pkg-config=program:pkg-config libc6-dev=file:include/stdio.h libcjson-dev=module:libcjson'
SDL='libsdl2-dev=module:sdl2 libsdl2-ttf-dev=module:SDL2_ttf libsdl2-image-dev=module:SDL2_image'
# shellcheck disable=SC2034 # The scripts that read this file use these.
{
    GAME_NEEDS="$TOOLS $SDL"
    # Without these the game is plainer, or asks for the package when a map needs it.
    GAME_EXTRAS='fonts-unifont=file:share/fonts/*/unifont fonts-dejavu-core=file:share/fonts/*/dejavu
        xfonts-wqy=file:share/fonts/X11/misc/wenquanyi_13px.pcf
        fonts-noto-core=file:share/fonts/*/noto/NotoSansDevanagari-Regular.ttf
        libfontconfig-dev=module:fontconfig libunibreak-dev=module:libunibreak
        libharfbuzz-dev=module:harfbuzz libfreetype-dev=module:freetype2 libfribidi-dev=module:fribidi
        libsdl2-mixer-dev=module:SDL2_mixer zlib1g-dev=module:zlib libzstd-dev=module:libzstd
        libexpat1-dev=module:expat libbdd-dev=file:include/bdd.h'
}

say() {
    echo "hearsay: $*" >&2
}

is_covered() {
    # shellcheck disable=SC2086 # A file's name may be a pattern.
    case $1 in
    program) command -v "$2" ;;
    module) pkg-config --exists "$2" ;;
    file) [ ! -e /etc/debian_version ] || ls -d /usr/$2 ;;
    esac >/dev/null 2>&1
}

# Prints the packages of the needs that are not covered.
missing_packages() {
    for need in "$@"; do
        probe=${need#*=}
        is_covered "${probe%%:*}" "${probe#*:}" || echo "${need%%=*}"
    done | sort -u | tr '\n' ' ' | sed 's/ $//'
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 "$@"
    if [ "$(id -u)" != 0 ]; then
        set -- sudo "$@"
    fi
    "$@" </dev/null >&2
}

install_packages() {
    if ! command -v apt-get >/dev/null 2>&1; then
        say "this is not Debian or Ubuntu; please install your system's equivalent of: $*"
        return 1
    fi
    if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null 2>&1; then
        say "there is no sudo here; as root, run: apt-get update && apt-get install $*"
        return 1
    fi
    say "installing $*"
    # One broken source fails the update, though the others may have all that we need.
    [ -n "${apt_updated:-}" ] || apt_get update || true
    apt_updated=yes
    apt_get install --no-install-recommends "$@"
}

# require NEEDS: exits unless all of them are there, or can be installed.
require() {
    # shellcheck disable=SC2086 # Both are lists of words.
    {
        packages=$(missing_packages $1)
        [ -z "$packages" ] || install_packages $packages
    } || {
        say "cannot go on without: $packages"
        exit 1
    }
}

# prefer NEEDS FOLDER: installs what it can. A failure is noted in FOLDER, so that the next run
# does not ask for a password again.
prefer() {
    note=$2/not-installed.txt
    # shellcheck disable=SC2086
    packages=$(missing_packages $1)
    if [ -z "$packages" ] || [ "$packages" = "$(cat "$note" 2>/dev/null)" ]; then
        return 0
    fi
    # shellcheck disable=SC2086
    if ! install_packages $packages; then
        # apt refuses the whole list if this release lacks one name, so ask for the others.
        # shellcheck disable=SC2086
        known=$(apt-cache show $packages 2>/dev/null | sed -n 's/^Package: //p' | sort -u | xargs)
        # shellcheck disable=SC2086
        [ -z "$known" ] || [ "$known" = "$packages" ] || install_packages $known || true
    fi
    # shellcheck disable=SC2086
    packages=$(missing_packages $1)
    if [ -n "$packages" ]; then
        say "going on without these optional packages: $packages"
        mkdir -p "$2" && echo "$packages" >"$note"
    fi
}

cores() {
    getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
    log=$1
    shift
    "$@" >"$log" 2>&1 || {
        cat "$log" >&2
        return 1
    }
}

# configure SOURCE FOLDER [CMAKE OPTION...]
configure() {
    source_folder=$1 build_folder=$2
    shift 2
    mkdir -p "$build_folder"
    quietly "$build_folder/configure.log" cmake -S "$source_folder" -B "$build_folder" "$@"
}

# build FOLDER [TARGET...]
build() {
    build_folder=$1
    shift
    say "building in $build_folder"
    quietly "$build_folder/build.log" \
        cmake --build "$build_folder" --parallel "$(cores)" ${1:+--target} "$@"
}
