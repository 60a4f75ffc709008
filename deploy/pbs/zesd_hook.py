"""A PBS hook for execjob_begin and execjob_end, which calls zesd's prolog and epilog."""

import os
import subprocess

import pbs

# PBS keeps its own copy of a hook, so the scripts cannot be found from this file's path.
PACKAGED = "/usr/share/zesd/slurm"
SCRIPTS = os.environ.get(
    "ZESD_JOB_SCRIPTS", PACKAGED if os.path.isdir(PACKAGED) else "/opt/zesd/share/slurm"
)
LIMIT_SECONDS = 50


def call_script(event):
    script = {pbs.EXECJOB_BEGIN: "prolog", pbs.EXECJOB_END: "epilog"}.get(event.type)
    if script is None:
        return
    done = subprocess.run(
        [os.path.join(SCRIPTS, script)],
        env=dict(os.environ, ZESD_JOB_ID=str(event.job.id)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=LIMIT_SECONDS,
    )
    if done.stdout:
        pbs.logmsg(pbs.LOG_WARNING, "zesd %s: %a" % (script, done.stdout.decode(errors="replace")))


try:
    call_script(pbs.event())
except Exception as error:
    # An exception that left the hook would reject the job.
    pbs.logmsg(pbs.LOG_WARNING, "zesd: %a" % error)
pbs.event().accept()
