# shellcheck shell=bash
# Sourced by every script here: where the tools live, and how cargo finds the 32-bit targets.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=$(realpath -m "${A3DNAV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/a3dnav}")
rust_version=$(rustc --version | cut -d ' ' -f 2)
# A standard library serves only the compiler that built it.
sysroot=$cache/sysroot-$rust_version

export LINUX_32=i686-unknown-linux-gnu
# The usual i686-pc-windows-gnu imports bcryptprimitives.dll, which Wine 8 lacks.
export WINDOWS_32=i686-win7-windows-gnu

# Either of these would override the flags for each target below.
unset RUSTFLAGS RUSTDOCFLAGS
export CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_RUSTFLAGS="--sysroot $sysroot"
export CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_RUSTDOCFLAGS="--sysroot $sysroot"
export CARGO_TARGET_I686_WIN7_WINDOWS_GNU_RUSTFLAGS="--sysroot $sysroot"
export CARGO_TARGET_I686_WIN7_WINDOWS_GNU_RUNNER=$root/.ci/wine

export WINEPREFIX=$cache/wine/prefix WINEARCH=win32 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d'
export WINESERVER=$cache/wine/usr/lib/wine/wineserver32 WINELOADER=$cache/wine/usr/lib/wine/wine
