#!/usr/bin/env bash
# Installs what a check needs, unless it is there already. Source it from the project's root.

# need_apt PACKAGE...
need_apt() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends "$@" >/dev/null
}

# need_pip REQUIREMENT...: installs into target/venv, and puts that first on the PATH.
need_pip() {
    if [ ! -x target/venv/bin/pip ]; then
        python3 -m venv target/venv || { need_apt python3-venv && python3 -m venv target/venv; }
    fi
    export PATH="$PWD/target/venv/bin:$PATH"
    pip install --quiet --disable-pip-version-check "$@"
}
