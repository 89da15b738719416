# shellcheck shell=bash
# Sourced by the scripts that compile Pawn and run it in a real server, in a scratch folder.
#
#   A3DNAV_SERVER        samp03svr, omp-server, or a 32-bit .exe; the archive is built to match
#   A3DNAV_PAWNCC        pawncc or pawncc.exe
#   A3DNAV_PAWN_INCLUDE  the folder with a_samp.inc or open.mp.inc
#
# Each defaults to what .ci/install put in the cache.

# shellcheck source=.ci/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

server=$(realpath -e "${A3DNAV_SERVER:-$cache/samp/server/samp03svr}")
pawncc=$(realpath -e "${A3DNAV_PAWNCC:-$cache/samp/pawncc/pawncc.exe}")
pawn_include=$(realpath -e "${A3DNAV_PAWN_INCLUDE:-$cache/samp/pawncc/include}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    cat "$work/log"
    echo "${0##*/}: $1" >&2
    exit 1
}

# Builds the archive for the server, and unpacks it for gather and navbuild. Each server's folder gets a copy of its own.
build_release() {
    platform=linux-x86 plugin_entry=a3dnav.so
    if [[ $server == *.exe ]]; then
        platform=windows-x86 plugin_entry=a3dnav
    elif (($(od -An -tu1 -j4 -N1 "$server") == 2)); then # a 64-bit ELF file
        platform=linux-x86_64
    fi
    "$root/tools/release" "$platform" >&2
    mkdir "$work/release"
    (cd "$work/release" && unpack "$platform")
}

navbuild() {
    if [[ $platform == windows-* ]]; then
        "$root/.ci/wine" "$work/release/navbuild.exe" "$@"
    else
        "$work/release/navbuild" "$@"
    fi
}

# blocks_of PAGE LANGUAGE: the lines of a page of the manual that are fenced as that language.
blocks_of() {
    awk -v language="$2" '/^ *```/ { inside = $1 == "```" language; next } inside' "$1"
}

# gather FILE...: puts these and the includes where compile looks for them.
gather() {
    mkdir "$work/pawn"
    cp -r "$@" "$work/pawn/"
    cp -r "$pawn_include" "$work/pawn/include"
    cp "$work"/release/include/*.inc "$work/pawn/include/"
}

# compile NAME [OPTION...]: fails on any warning.
compile() {
    local command=("$pawncc")
    [[ $pawncc == *.exe ]] && command=("$root/.ci/wine" "$pawncc")
    (cd "$work/pawn" && "${command[@]}" "$1.pwn" -iinclude '-;+' '-(+' "${@:2}") > "$work/log" 2>&1 ||
        fail "$1.pwn has errors"
    ! grep -q -i -E 'warning [0-9]+' "$work/log" || fail "$1.pwn has warnings"
    [[ -s $work/pawn/$1.amx ]] || fail "the compiler wrote no $1.amx"
}

# lay_out GAMEMODE [SETTING...]: a new server folder, which becomes the current one.
lay_out() {
    cd "$(mktemp -d -p "$work")" || exit
    mkdir gamemodes filterscripts plugins
    unpack "$platform"
    cp "$work/pawn/$1.amx" gamemodes/
    cp "$work"/pawn/*.amx filterscripts/
    # SA-MP works in the folder of its program, and open.mp looks for its components there.
    cp "$server" .
    [[ ! -d ${server%/*}/components ]] || ln -s "${server%/*}/components" .
    printf '%s\n' "gamemode0 $1 1" "plugins $plugin_entry" 'bind 127.0.0.1' 'port 17777' 'announce 0' 'query 0' \
        'lanmode 1' 'rcon 0' 'rcon_password localtestonly' 'maxplayers 2' "${@:2}" > server.cfg
}

# serve PATTERN...: runs the server with no network until its script ends it. Each pattern must match one log line.
# A warning of the plugin fails the run, unless it contains the text in $allowed_warning.
serve() {
    local command=("./${server##*/}") isolate=(unshare --net) status=0 pattern warning
    if [[ $server == *.exe ]]; then
        # Wine's own server opens the sockets, so one left over from outside the namespace must end first.
        "$WINESERVER" --wait
        # With no terminal the server's console thread spins. The server kills it on exit, often while it holds Wine's
        # lock on memory, and then hangs.
        command=(script --quiet --return --command "$(printf '%q ' "$root/.ci/wine" "${command[@]}")" /dev/null)
    fi
    ((EUID == 0)) || isolate+=(--map-root-user)
    "${isolate[@]}" sh -c 'ip link set lo up && exec timeout --kill-after 10 300 "$@"' sh "${command[@]}" \
        < /dev/null > console.txt 2>&1 || status=$?
    { cat server_log.txt || cat log.txt || cat console.txt; } 2> /dev/null | tr -d '\r' > "$work/log"

    ((status == 0)) || fail "the server ended with status $status"
    ! grep -a -q -E 'FAILED|Run time error|a fault in the plugin' "$work/log" || fail 'see above'
    while read -r warning; do
        [[ ${allowed_warning:-} && $warning == *"$allowed_warning"* ]] || fail 'see the warning above'
    done < <(grep -a -F '[a3dnav] [WARN]' "$work/log")
    for pattern in "$@"; do
        (($(grep -a -c -E "$pattern" "$work/log") == 1)) || fail "expected one line like: $pattern"
    done
    grep -a -E '\[a3dnav\]|finished ' "$work/log"
}
