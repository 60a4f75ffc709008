#!/bin/sh
# Prints a GPU's memory use and energy total. Needs curl, and no privilege.
set -eu

if [ $# -ne 1 ]; then
  echo "usage: $0 DEVICE, such as 0000:18:00.0 or /dev/dri/renderD128" >&2
  exit 2
fi
device=${1##*/}
socket=${ZESD_SOCKET:-/run/zesd/zesd.sock}

# Prints one number, or fails with the reason.
reading() {
  reply=$(curl --silent --show-error --max-time 5 --noproxy '*' --unix-socket "$socket" \
    --write-out '%{http_code}' "http://localhost/v1/devices/$device/telemetry/$1") || return 1
  body=${reply%???}
  if [ "${reply#"$body"}" != 200 ]; then
    printf '%s' "$body" >&2
    return 1
  fi
  printf '%s' "$body"
}

memory=$(reading memory_used_bytes)
energy=$(reading energy_joules)
echo "memory_used_bytes $memory"
echo "energy_joules $energy"
