#!/bin/sh
# Sourced by the launchers: becomes lib/zesd-client, with the same arguments.
# shellcheck disable=SC2154 # The launcher sets zesd_home.

# A shell drops and adds variables, so the client gets those that this one was started with. They
# travel on a descriptor that the caller does not use, since any user can read a command line.
for zesd_fd in 9 8 7 6 5 4 3; do
    [ -e "/proc/self/fd/$zesd_fd" ] || eval "exec \"\$zesd_home/lib/zesd-client\" $zesd_fd \"\$@\" $zesd_fd<<END
\$(command -p base64 2>/dev/null </proc/$$/environ)
END"
done
exec "$zesd_home/lib/zesd-client" - "$@"
