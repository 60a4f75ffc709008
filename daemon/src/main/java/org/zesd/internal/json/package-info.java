/** JSON in and out, on Jackson's streaming layer: its data binding costs megabytes of classes. */
@NullMarked
package org.zesd.internal.json;

import org.jspecify.annotations.NullMarked;
