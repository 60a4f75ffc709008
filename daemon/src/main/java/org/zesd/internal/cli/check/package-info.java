/** {@code zesd check}, which holds cards against one another or against a saved node. */
@NullMarked
package org.zesd.internal.cli.check;

import org.jspecify.annotations.NullMarked;
