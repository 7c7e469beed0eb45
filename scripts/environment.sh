# Sourced by the other scripts, from the top of the checkout.

# Make .venv, install this checkout into it with the given extras, and put it on PATH.
enter_environment() {
    local extras=${1:-} python=${PYTHON:-python3}
    if [[ ! -x .venv/bin/pip ]]; then
        if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            echo "itercomp needs Python 3.11 or later: set PYTHON to one" >&2
            exit 2
        fi
        "$python" -m venv .venv
    fi
    export PATH="$PWD/.venv/bin:$PATH"

    # An editable install copies the CMake files and builds the simulator, so an edit to either
    # calls for another.
    local inputs=(pyproject.toml CMakeLists.txt cmake_modules tune/itercomp/compiler/model/simulation/engine)
    local stamp=".venv/installed-$extras"
    if [[ ! -e $stamp || -n $(find "${inputs[@]}" -newer "$stamp") ]]; then
        echo "Installing itercomp into .venv"
        python -m pip install --quiet --disable-pip-version-check --editable ".${extras:+[$extras]}"
        touch "$stamp"
    fi
}
