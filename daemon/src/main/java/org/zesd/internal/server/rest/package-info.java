/** The table of routes, and their JSON. */
@NullMarked
package org.zesd.internal.server.rest;

import org.jspecify.annotations.NullMarked;
