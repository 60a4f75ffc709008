/** The daemon. Nothing in this package or below it is an API: use the commands and the routes. */
@NullMarked
package org.zesd.internal;

import org.jspecify.annotations.NullMarked;
