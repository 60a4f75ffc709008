package org.zesd.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void ranksAreSortedAsNumbersBelowTheHeading() {
    Table table = new Table("RANK");
    List.of("1", "10", "-", "2", "0").forEach(table::add);

    table.sortByNumber(0);

    assertThat(table.lines()).containsExactly("RANK", "-", "0", "1", "2", "10");
  }
}
