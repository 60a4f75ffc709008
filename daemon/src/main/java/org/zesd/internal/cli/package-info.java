/** The command line. Client commands load none of the server's classes. */
@NullMarked
package org.zesd.internal.cli;

import org.jspecify.annotations.NullMarked;
