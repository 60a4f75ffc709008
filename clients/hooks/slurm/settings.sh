#!/bin/sh
# Sourced by the scripts beside it: finds zesd. zesd itself reads the hooks' other settings.
# shellcheck disable=SC2154 # They set here.
export LC_ALL=C

# Prints the value that jobs.conf gives a name.
setting() {
    tr '\r' '\n' 2>/dev/null <"${ZESD_JOBS_CONF:-/etc/zesd/jobs.conf}" |
        sed -En "s/^([^#=]*[^A-Z_#=])?$1\s*=\s*[\"']?([^\"'#]*[^\"'#[:space:]]).*/\2/Ip" | tail -n 1
}

for zesd in "$(setting ZESD_BIN)" "${ZESD_BIN:-}" "$here/../../bin/zesd" zesd; do
    [ ! -x "$zesd" ] || break
done
