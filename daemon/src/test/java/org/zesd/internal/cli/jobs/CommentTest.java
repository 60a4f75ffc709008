package org.zesd.internal.cli.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommentTest {
  private static final Summary SUMMARY = new Summary(new Total(), OptionalDouble.of(1), 0, false);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      emptyValue = "",
      value = {
        "~~ | ~~ | false | AdminComment=NEW",
        "seen by ops: fine | ~~ | false | AdminComment=seen by ops: fine NEW",
        "before zesd(complete:0) after | ~~ | false | AdminComment=before NEW after",
        "JS1:H4sIAA | ~~ | true | SystemComment=NEW",
        "~~ | staged in | true | SystemComment=staged in NEW",
        "{\"a\":1} | ~~ | false | SystemComment=NEW",
        "ann's job | ~~ | false | SystemComment=NEW",
        "~~ | zesd(complete:0,missing_reports:1) | false | SystemComment=NEW",
        "JS1:Short | [1] | true | none"
      })
  void aSummarySpoilsNothingThatOthersHaveWritten(
      String admin, String system, boolean hasJobstats, String expected) {
    SlurmJob job = new SlurmJob("1", "1", "ann", Optional.empty(), true, 1, 1, 1, admin, system);
    assertThat(
            Comment.of(job, SUMMARY, hasJobstats)
                .map(comment -> comment.field() + "=" + comment.text())
                .orElse("none"))
        .isEqualTo(expected.replace("NEW", SUMMARY.toComment()));
  }
}
