/** Keeps each job's record, shares out each card's energy, and writes the job log. */
@NullMarked
package org.zesd.internal.server.books;

import org.jspecify.annotations.NullMarked;
