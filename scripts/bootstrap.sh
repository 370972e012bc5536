# Sourced by the other scripts, which set $root to the repository first.
# `install_project` installs the locked dependencies into .venv and puts its commands on PATH.

find_python() {
    for candidate in python3 python3.11 python3.12 python3.13 python3.14 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Tallyport needs Python 3.11 or later, and none is on PATH. Install it and try again." >&2
    return 1
}

install_uv() {
    python=$(find_python)
    echo "Installing uv into $root/.tools" >&2
    if ! "$python" -m venv --clear "$root/.tools" >&2; then
        echo "Python could not make a virtual environment. On Debian, install python3-venv." >&2
        return 1
    fi
    "$root/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv >&2
}

# Sets $uv.
find_uv() {
    uv=$(command -v uv || echo "$root/.tools/bin/uv")
    [ -x "$uv" ] || install_uv
}

# Arguments go to `uv sync`.
install_project() {
    find_uv
    # --inexact leaves alone whatever else is installed there.
    UV_PROJECT_ENVIRONMENT="$root/.venv" VIRTUAL_ENV="$root/.venv" \
        "$uv" sync --project "$root" --locked --inexact --all-extras "$@"
    PATH="$root/.venv/bin:$PATH"
    # uv compiles the libraries, but not a project that is installed in place.
    python -m compileall -q "$root/src"
}
