/** What has added up since a device was first read, from which reports take differences. */
@NullMarked
package org.zesd.internal.model.totals;

import org.jspecify.annotations.NullMarked;
