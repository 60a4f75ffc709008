package org.zesd.internal.cli.jobs;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A day, which begins at local midnight, or a time, which is local unless it has an offset. */
public final class DateConverter implements ITypeConverter<Instant> {
  @Override
  public Instant convert(String text) {
    try {
      if (!text.contains(":")) {
        return LocalDate.parse(text).atStartOfDay(ZoneId.systemDefault()).toInstant();
      }
      return DateTimeFormatter.ISO_DATE_TIME
          .withZone(ZoneId.systemDefault())
          .parse(text.replace(' ', 'T'), Instant::from);
    } catch (DateTimeParseException e) {
      throw new TypeConversionException(
          "'" + text + "' is no date such as 2026-11-01, nor a time such as 2026-11-01T08:00:00Z");
    }
  }
}
