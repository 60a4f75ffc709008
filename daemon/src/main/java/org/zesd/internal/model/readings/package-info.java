/** What is read from a device: each reading's one declaration, and its values. */
@NullMarked
package org.zesd.internal.model.readings;

import org.jspecify.annotations.NullMarked;
