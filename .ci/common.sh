# What the scripts in this folder share.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/ticktape-ci

install_from_debian() {
    local installed as_root
    installed=$(dpkg --status "$@" 2>/dev/null | grep -c 'ok installed$' || true)
    if [ "$installed" != $# ]; then
        as_root=$([ "$(id -u)" = 0 ] || echo sudo)
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

# Unlike pip, uv can resolve for another system, and for the lowest versions allowed.
uv() {
    if [ ! -x "$cache/uv/bin/uv" ]; then
        python3 -m venv "$cache/uv"
        "$cache/uv/bin/pip" install -q uv
    fi
    "$cache/uv/bin/uv" "$@"
}
