#!/bin/bash
# Sourced by each deployment's check: how it holds a command's output against what is right.
passed=0 failed=0

# expect WHAT OUTPUT COMMAND...
expect() {
    local got
    got=$("${@:3}" 2>&1)
    if [[ $got == "$2" ]]; then
        echo "ok: $1" && ((++passed))
    else
        printf 'FAILED: %s\n  expected: %s\n  got: %s\n' "$1" "$2" "$got" && ((++failed))
    fi
}

# await COMMAND...: for five minutes at most. The check that follows reports a failure.
await() {
    local limit=$((SECONDS + 300))
    until "$@" &>/dev/null || ((SECONDS > limit)); do sleep 2; done
}

summarise() {
    echo "$passed passed, $failed failed"
    ((failed == 0 && passed > 0))
}

# bootstrap SUITE TARGET [FLAG...]: a Debian of that suite, from the mirror that apt uses.
bootstrap() {
    # shellcheck disable=SC2016 # apt expands the field
    local mirror=${ZESD_DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    unshare --mount --pid --fork --kill-child --mount-proc mmdebstrap --quiet --mode=root --dpkgopt=force-unsafe-io \
        --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "${@:3}" "$1" "$2" "deb $mirror $1 main"
}
