# shellcheck shell=bash
# Sourced by the other scripts: where the tools and the archives live, and how cargo finds the 32-bit targets.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=$(realpath -m "${A3DNAV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/a3dnav}")
rust_version=$(rustc --version | cut -d ' ' -f 2)
# A standard library serves only the compiler that built it.
sysroot=$cache/sysroot-$rust_version
export zig=$cache/zig-0.17.1
export target_folder=${CARGO_TARGET_DIR:-$root/target}

export LINUX_32=i686-unknown-linux-gnu
# The usual i686-pc-windows-gnu imports bcryptprimitives.dll, which Wine 8 lacks.
export WINDOWS_32=i686-win7-windows-gnu
export OLDEST_GLIBC=2.17
declare -A TARGETS=([linux-x86]=$LINUX_32 [linux-x86_64]=x86_64-unknown-linux-gnu [windows-x86]=$WINDOWS_32)

# archive_of PLATFORM: where tools/release puts it.
archive_of() {
    local version extension=tar.gz
    version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$root/Cargo.toml")
    [[ ${TARGETS[$1]} != *-windows-* ]] || extension=zip
    echo "$root/dist/a3dnav-$version-$1.$extension"
}

# unpack PLATFORM: into the current folder.
unpack() {
    if [[ $1 == windows-* ]]; then unzip -q -o "$(archive_of "$1")"; else tar -xf "$(archive_of "$1")"; fi
}

# Each build is made once, so there is nothing for incremental state to save.
export CARGO_INCREMENTAL=0
# Either of these would override the flags for each target below.
unset RUSTFLAGS RUSTDOCFLAGS
export CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_RUSTFLAGS="--sysroot $sysroot"
export CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_RUSTDOCFLAGS="--sysroot $sysroot"
export CARGO_TARGET_I686_WIN7_WINDOWS_GNU_RUSTFLAGS="--sysroot $sysroot"
export CARGO_TARGET_I686_WIN7_WINDOWS_GNU_RUNNER=$root/.ci/wine

export WINEPREFIX=$cache/wine/prefix WINEARCH=win32 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d'
export WINESERVER=$cache/wine/usr/lib/wine/wineserver32 WINELOADER=$cache/wine/usr/lib/wine/wine
