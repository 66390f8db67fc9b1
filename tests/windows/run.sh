#!/bin/sh
# Run the tests in this folder against a real Windows Python under Wine. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/../.."

python=${PYTHON:-.venv/bin/python}
cache=${GRADER_WINE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/console-grader/wine}
version=3.12

need() {
    command -v "$1" >/dev/null || { echo "The Windows tests need $1. $2" >&2; exit 2; }
}
need "$python" "Run them with: make test-windows"
need wine "On Debian: apt-get install --no-install-recommends wine wine64"

export WINEPREFIX="$cache/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="
mkdir -p "$cache"

if [ ! -f "$cache/python/python.exe" ]; then
    need micromamba "It fetches Windows' Python from conda-forge; put it on PATH."
    rm -rf "$cache/python"
    micromamba create --yes --quiet --prefix "$cache/python" --platform win-64 --channel conda-forge "python=$version"
fi

# Kept out of site-packages, so that the interpreter stays bare. pip judges markers by this system, hence colorama.
wanted=$("$python" -c '
from importlib.metadata import requires
print(*(need for need in requires("console-grader") if "extra" not in need), "pytest", "colorama")')
if [ "$(cat "$cache/packages/wanted" 2>/dev/null)" != "$wanted" ]; then
    rm -rf "$cache/packages"
    # shellcheck disable=SC2086
    "$python" -m pip install --quiet --disable-pip-version-check --no-compile --platform win_amd64 \
        --python-version "$version" --only-binary=:all: --target "$cache/packages" $wanted
    echo "$wanted" >"$cache/packages/wanted"
fi

[ -f "$WINEPREFIX/system.reg" ] || wine wineboot --init >/dev/null 2>&1

export GRADER_WINDOWS_PYTHON="$cache/python/python.exe" GRADER_WINDOWS_PACKAGES="$cache/packages"
exec "$python" -m pytest tests/windows "$@"
