package org.zesd.internal.cli;

import org.zesd.internal.cli.jobs.DateConverter;
import org.zesd.internal.os.Durations;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A time as the daemon takes it, which does not know the caller's time zone. */
final class PastTimeConverter implements ITypeConverter<String> {
  @Override
  public String convert(String text) {
    try {
      return text.equals("now") || Durations.parse(text).isPresent()
          ? text
          : new DateConverter().convert(text).toString();
    } catch (TypeConversionException e) {
      throw new TypeConversionException(
          "'" + text + "' must be like 24h, '2026-12-25 10:00' or 2026-12-25T10:00:00Z");
    }
  }
}
