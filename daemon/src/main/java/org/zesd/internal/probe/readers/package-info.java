/** One reader for each domain, from Sysman calls to samples in base units. */
@NullMarked
package org.zesd.internal.probe.readers;

import org.jspecify.annotations.NullMarked;
