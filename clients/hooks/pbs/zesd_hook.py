"""A PBS hook that tells zesd when a job takes the node's GPUs, and when it gives them up."""

import os
import pwd
import subprocess

import pbs

# PBS keeps its own copy of a hook, so the scripts cannot be found from this file's path.
PACKAGED = "/usr/share/zesd/slurm"
SCRIPTS = os.environ.get(
    "ZESD_JOB_SCRIPTS", PACKAGED if os.path.isdir(PACKAGED) else "/opt/zesd/share/slurm"
)
LIMIT_SECONDS = 35


def variables_of(job):
    """PBS leaves out, or gives None for, what a job does not have."""
    user = getattr(job, "euser", None)
    known = {
        "ZESD_JOB_ID": job.id,
        "ZESD_JOB_USER": user,
        "ZESD_JOB_ACCOUNT": getattr(job, "Account_Name", None) or getattr(job, "project", None),
        "ZESD_JOB_PARTITION": getattr(job, "queue", None),
    }
    try:
        known["ZESD_JOB_UID"] = pwd.getpwnam(str(user)).pw_uid
    except KeyError:
        pass
    return {name: str(value) for name, value in known.items() if value is not None}


def call_script(event):
    variables = variables_of(event.job)
    # A suspended job makes way for another, which must not share its bill.
    if event.type in (pbs.EXECJOB_BEGIN, getattr(pbs, "EXECJOB_PRERESUME", None)):
        script = "prolog"
    elif event.type in (pbs.EXECJOB_END, getattr(pbs, "EXECJOB_POSTSUSPEND", None)):
        script = "epilog"
    elif event.type == pbs.EXECJOB_ABORT:
        # A sister node runs no execjob_end for a job that is aborted.
        script = "epilog"
        variables["ZESD_JOB_ABORTED"] = "yes"
    else:
        return
    done = subprocess.run(
        [os.path.join(SCRIPTS, script)],
        env=dict(os.environ, **variables),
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
