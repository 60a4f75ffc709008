/** The running jobs, and what the job logs add up to. */
@NullMarked
package org.zesd.internal.cli.jobs;

import org.jspecify.annotations.NullMarked;
