#!/bin/sh
# Asks the daemon from a shell script, through curl. Call these in $(...): they set variables.

# Prints the path of the daemon's socket, found as the zesd command finds it.
zesd_socket() {
    if [ -n "${ZESD_SOCKET:-}" ]; then
        printf '%s\n' "$ZESD_SOCKET"
    elif [ -n "${ZESD_RUN_DIR:-}" ]; then
        printf '%s\n' "$ZESD_RUN_DIR/zesd.sock"
    else
        for folder in "${XDG_RUNTIME_DIR:-/nonexistent}/zesd" "/tmp/zesd-$(id -u)" /run/zesd; do
            # shellcheck disable=SC3067 # Every sh on Linux has -O.
            if [ "$folder" = /run/zesd ] || [ ! -O "$folder" ] || [ -L "$folder" ]; then continue; fi
            # A daemon that was killed leaves its socket behind.
            ! curl -q -s --max-time 5 --noproxy '*' --unix-socket "$folder/zesd.sock" \
                http://localhost/healthz >/dev/null 2>&1 </dev/null || break
        done
        printf '%s\n' "$folder/zesd.sock"
    fi
}

# Prints the render nodes that this process may open. A cgroup's device rules apply to the test.
zesd_visible() {
    nodes=
    for node in "${ZESD_FS_ROOT:-}"/dev/dri/renderD*; do
        if [ -r "$node" ] && [ -w "$node" ]; then nodes=$nodes,${node##*/}; fi
    done
    printf '%s\n' "${ZESD_VISIBLE:-${nodes#,}}"
}

# Prints the order in which this process's ZE_AFFINITY_MASK counts cards.
zesd_order() {
    if [ "${ZE_ENABLE_PCI_ID_DEVICE_ORDER:-}" = 1 ]; then echo pci; else echo default; fi
}

# zesd_hierarchy FALLBACK: prints the hierarchy that this process's ZE_AFFINITY_MASK is written in.
zesd_hierarchy() {
    case ${ZE_FLAT_DEVICE_HIERARCHY:-}:${ZE_AFFINITY_MASK:-} in
    COMPOSITE:* | :*.*) echo composite ;;
    FLAT:* | COMBINED:* | :?*) echo flat ;;
    :) echo "$1" ;;
    *) echo "ZE_FLAT_DEVICE_HIERARCHY must be FLAT, COMPOSITE or COMBINED" && return 1 ;;
    esac
}

# zesd_get PATH NAME=VALUE...: prints the reply, or one line that says why there is none and fails.
# It asks over TCP if zesd_url is set.
zesd_get() {
    path=$1 socket=$(zesd_socket) header=
    shift
    for parameter; do
        set -- "$@" --data-urlencode "$parameter"
        shift
    done
    if [ -n "${zesd_url:-}" ]; then
        socket=$zesd_url token_file=${zesd_token_file:-${ZESD_TOKEN_FILE:-}}
        [ -z "$token_file" ] ||
            header="Authorization: Bearer $(LC_ALL=C tr -cd '!-~' 2>/dev/null <"$token_file")"
        set -- "$@" --globoff --proto =http,https --url "${zesd_url%/}$path"
    else
        set -- "$@" --unix-socket "$socket" "http://localhost$path"
    fi
    command -v curl >/dev/null || { echo "curl is needed to reach the daemon" && return 1; }
    # The token goes through a pipe, since any user can read a command line.
    reply=$(printf '%s\n' "$header" | curl -q -sS --get --noproxy '*' --header @- \
        --max-time "${ZESD_TIMEOUT:-30}" -w '%{http_code}' "$@" 2>/dev/null) ||
        { printf 'no zesd daemon answers at %s\n' "$socket" && return 1; }
    case $reply in
    *200) printf '%s' "${reply%200}" ;;
    *)
        reply=${reply#*'"detail":"'}
        printf '%s\n' "${reply%'"}'*}"
        return 1
        ;;
    esac
}
