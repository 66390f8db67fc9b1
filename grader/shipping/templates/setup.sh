#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
packages=(@PACKAGES@)

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "This autograder needs Python 3.10 or later. Choose the base image Ubuntu 22.04 or a newer one." >&2
    exit 1
fi
python3 -I -m compileall -q "$root/source/lib"
chmod 700 "$root/source"

# Students' packages get an environment of their own, so Gradescope's Python stays as it is.
if [ "${#packages[@]}" -gt 0 ]; then
    if [ -z "${AUTOGRADER_ROOT:-}" ] && ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update && apt-get install -y python3-pip
    fi
    umask 022
    python3 -m venv --without-pip "$root/student-python"
    site="$("$root/student-python/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
    python3 -m pip install --quiet --upgrade --target "$site" -- "${packages[@]}"
fi
