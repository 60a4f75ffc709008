#!/bin/bash
# Sourced by check: how it runs a command on a guest, and holds the output against what is right.
passed=0 failed=0

alice() { on node1 "runuser -u alice -- env -C /tmp bash -c $(printf %q "$1")"; }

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

is_running() { [[ $(on node1 squeue -h -j "$1" -o %T | sort -u) == RUNNING ]]; }

is_quiet() { [[ -z $(on node1 squeue -h) && $(on node1 sinfo -h -t idle -o %D) == 2 ]]; }

has_line() { on "$1" "grep -q '\"job_id\":\"$2\"' /var/log/zesd-jobs.jsonl"; }

# logged NODE JOB FILTER: what a jq filter makes of the job's line, once there is one.
logged() {
    await has_line "$1" "$2"
    on "$1" "jq -r $(printf %q "select(.job_id == \"$2\") | $3") /var/log/zesd-jobs.jsonl"
}

summarise() {
    echo "$passed passed, $failed failed"
    ((failed == 0 && passed > 0))
}
