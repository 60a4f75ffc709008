#!/bin/sh
# `zesd run`, sourced by the launcher: runs the command between two readings of the clock, and
# leaves the report to Java. It returns only what it does not run: help, wrong usage, the report.
# Assigning to a name that the caller exported would reach the command, hence the prefix.
# shellcheck disable=SC2154 # The launcher sets zesd_self.

# Sets zesd_skip to the number of words before the command, and zesd_options to references to them.
zesd_parse() {
    zesd_skip=1 zesd_options='' zesd_devices='' zesd_socket_flag='' zesd_url='' zesd_token_file=''
    shift
    while [ $# -gt 0 ]; do
        case $1 in
        --) zesd_skip=$((zesd_skip + 1)) && shift && break ;;
        --json) zesd_words=1 zesd_value=yes ;;
        --device | --output | --socket | --url | --token-file) zesd_words=2 zesd_value=${2:-} ;;
        --device=* | --output=* | --socket=* | --url=* | --token-file=*)
            zesd_words=1 zesd_value=${1#*=}
            ;;
        -*) return 1 ;;
        *) break ;;
        esac
        case $zesd_value in '' | --*) return 1 ;; esac
        case ${1%%=*} in
        --device) zesd_devices=$zesd_devices${zesd_devices:+,}$zesd_value ;;
        --socket) zesd_socket_flag=$zesd_value ;;
        --url) zesd_url=$zesd_value ;;
        --token-file) zesd_token_file=$zesd_value ;;
        esac
        while [ "$zesd_words" -gt 0 ]; do
            zesd_skip=$((zesd_skip + 1)) zesd_words=$((zesd_words - 1))
            zesd_options="$zesd_options \"\${$zesd_skip}\""
            shift
        done
    done
    [ $# -gt 0 ]
}

# Prints the wall clock and the uptime. The second tells a step of the first.
zesd_now() {
    read -r zesd_uptime _ </proc/uptime
    echo "$(date -u +%Y-%m-%dT%H:%M:%S.%NZ),${zesd_uptime:-0}"
}

# Fetches the totals at the start, which a long command would outlive in the daemon's history.
zesd_fetch_start() (
    trap '' HUP TERM USR1 USR2
    exec >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
    # shellcheck source=daemon/src/main/dist/lib/client.sh
    . "${zesd_self%/bin/*}/lib/client.sh"
    [ -n "$zesd_socket_flag$zesd_url" ] || zesd_url=${ZESD_URL:-}
    ZESD_SOCKET=${zesd_socket_flag:-${ZESD_SOCKET:-}} ZESD_TIMEOUT=80
    if [ -n "$zesd_devices" ]; then
        set -- "device=$zesd_devices"
    else
        hierarchy=$(zesd_hierarchy composite) || return
        visible=$(zesd_visible)
        set -- "hierarchy=$hierarchy" "mask=${ZE_AFFINITY_MASK:-}" "order=$(zesd_order)" \
            ${visible:+"visible=$visible"}
    fi
    tries=0
    while [ -d "$zesd_folder" ] && [ $((tries += 1)) -le 20 ]; do
        if reply=$(zesd_get /v1/energy "at=${zesd_began%,*}" "$@"); then
            printf '%s\n' "$reply" >"$zesd_folder/start"
            return
        fi
        sleep 1
    done
)

# Prints the words with which env undoes what a shell does to a background command: it ignores
# SIGINT and SIGQUIT, sets variables of its own, and may drop exported bash functions.
zesd_restoration() {
    if env --default-signal=INT true 2>/dev/null; then
        zesd_ignored=0x0$(sed -n 's/^SigIgn:.*\(.\)$/\1/p' /proc/self/status)
        [ $((zesd_ignored & 2)) -ne 0 ] || printf '%s ' --default-signal=INT
        [ $((zesd_ignored & 4)) -ne 0 ] || printf '%s ' --default-signal=QUIT
    fi
    [ -r "/proc/$$/environ" ] || { echo -- && return; }
    printf '%s ' -u PWD -u OLDPWD -u SHLVL -u _ --
    LC_ALL=C sed -zE "/=/!d
        /^(PWD|OLDPWD|SHLVL|_|IFS|OPTIND|PPID|PS[124]|zesd_\\w*)=/!{/^[A-Za-z_]\\w*=/d}
        s/'/'\\\\''/g; s/.*/'&' /" "/proc/$$/environ" | tr -d '\0'
}

# Whether a terminal sends its keys' signals to our process group, and so to the command already.
zesd_is_in_foreground() {
    read -r zesd_stat <"/proc/$$/stat" || return
    # shellcheck disable=SC2086 # The fields are meant to split.
    set -- ${zesd_stat##*) }
    [ "$3" = "$6" ]
}

zesd_forward() {
    zesd_signal=$1
    [ -n "$zesd_pid" ] || return 0
    case $1 in INT | QUIT) ! zesd_is_in_foreground || return 0 ;; esac
    kill -s "$1" "$zesd_pid" 2>/dev/null
}

zesd_become() {
    shift "$zesd_skip"
    trap - INT QUIT
    # env would take a command with "=" in its name for an assignment.
    case $1 in *=*) set -- nice -n 0 -- "$@" ;; esac
    eval "exec env $zesd_restore \"\$@\""
}

# Starts the command in the background, since a shell runs no trap during a foreground command.
# Our stdin reaches it by way of a descriptor that the caller does not use.
zesd_start() {
    if [ ! -e "/proc/$$/fd/0" ]; then
        zesd_become "$@" <&- &
        return
    fi
    for zesd_spare in 9 8 7 6 5 4 3; do
        [ ! -e "/proc/$$/fd/$zesd_spare" ] || continue
        eval "{ zesd_become \"\$@\" <&$zesd_spare $zesd_spare<&- & } $zesd_spare<&0"
        return
    done
    zesd_become "$@" <"/proc/$$/fd/0" &
}

# Sets zesd_status. A trapped signal ends a wait early, with a status above 128.
zesd_wait() {
    while :; do
        zesd_signal=''
        wait "$zesd_pid" 2>/dev/null
        zesd_status=$?
        [ -n "$zesd_signal" ] && [ "$zesd_status" -gt 128 ] || return 0
        # A command that changed its user, as sudo does, is not ours to signal.
        kill -0 "$zesd_pid" 2>/dev/null || [ -e "/proc/$zesd_pid" ] || break
    done
    wait "$zesd_pid" 2>/dev/null
    set -- $?
    [ "$1" -eq 127 ] || zesd_status=$1
}

zesd_run() {
    zesd_pid='' zesd_signal='' zesd_interrupted=''
    zesd_restore=$(zesd_restoration)
    zesd_folder=$(mktemp -d --tmpdir zesd-run.XXXXXXXX 2>/dev/null)
    for zesd_name in HUP QUIT TERM USR1 USR2 ALRM; do
        # shellcheck disable=SC2064 # The name is meant to expand now.
        trap "zesd_forward $zesd_name" "$zesd_name"
    done
    trap 'zesd_interrupted=yes; zesd_forward INT' INT

    zesd_began=$(zesd_now)
    zesd_start "$@"
    zesd_pid=$!
    [ -z "$zesd_signal" ] || kill -s "$zesd_signal" "$zesd_pid"
    zesd_fetch_start &
    zesd_wait
    zesd_pid=''
    trap '' USR1 USR2 ALRM
    zesd_ended=$(zesd_now)

    eval "set -- $zesd_options"
    "$zesd_self" run "--measured=$zesd_began,$zesd_ended" \
        ${zesd_folder:+"--start-reply=$zesd_folder/start"} "$@" </dev/null
    [ -z "$zesd_folder" ] || rm -rf -- "$zesd_folder" 2>/dev/null
    # A calling shell leaves its loop only if its child died of the interrupt.
    if [ -n "$zesd_interrupted" ] && [ "$zesd_status" -eq 130 ]; then
        trap - INT
        kill -s INT $$
    fi
    exit "$zesd_status"
}

if zesd_parse "$@"; then zesd_run "$@"; fi
