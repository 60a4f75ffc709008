package org.zesd.internal.server.energy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.TotalPoint;

class LedgerTest {
  private static final double FULL_WATTS = 200;
  private static final String BOOT = "boot";
  private static final Part CARD_DOMAIN = new Part(Part.NO_TILE, List.of("card"));

  private Ledger ledger = new Ledger(BOOT);

  private EnergyAccount account() {
    EnergyAccount account = ledger.account("0000:08:00.0", "B580");
    account.noteLimit(FULL_WATTS);
    return account;
  }

  private DeviceReadings read(double seconds, double joules, double clock) {
    List<Sample> samples =
        List.of(
            Sample.of(Reading.RAW_ENERGY, CARD_DOMAIN, joules),
            Sample.of(Reading.RAW_ENERGY_TIME, CARD_DOMAIN, clock));
    return new DeviceReadings(
        List.of(
            account()
                .account(
                    new DomainSamples(
                        Domain.POWER, (long) (seconds * 1e9), samples, Reason.UNSUPPORTED),
                    0,
                    300,
                    15)));
  }

  private TotalPoint total() {
    return account().totals().byTile().get(Part.NO_TILE).energy().newest();
  }

  /** An Arc B card: a counter that wraps on its own clock, and hwmon's wide one on the host's. */
  private static final class Card {
    double now = 1000;
    double truth;
    double narrow;
    double clock = 50;
    double wide = 22_543_283;
    boolean onHwmon;
    int falls;

    void run(double seconds, double watts) {
      now += seconds;
      clock += seconds;
      truth += seconds * watts;
      wide += seconds * watts;
      narrow += seconds * watts;
      falls += onHwmon ? 0 : (int) (narrow / CounterMeter.WRAP_JOULES);
      narrow %= CounterMeter.WRAP_JOULES;
    }

    void reset(boolean clockToo) {
      narrow = 0;
      wide = 0;
      clock = clockToo ? 0 : clock;
      falls++;
    }
  }

  @RepeatedTest(200)
  void theTotalNeverFallsAndIsRightWheneverItClaimsToBeComplete(RepetitionInfo seed)
      throws IOException {
    Random random = new Random(seed.getCurrentRepetition() * 7919L);
    Card card = new Card();
    card.narrow = CounterMeter.WRAP_JOULES - random.nextDouble(1, 100_000);
    read(card.now, card.narrow, card.clock);
    TotalPoint mark = total();
    double truthAtMark = 0;
    int complete = 0;
    for (int step = 0; step < 3000; step++) {
      TotalPoint before = total();
      boolean gap = random.nextInt(60) == 0;
      double seconds = gap ? Math.pow(3000, random.nextDouble()) : 1;
      double share = random.nextDouble(0.01, 0.99);
      card.run(seconds * share, random.nextDouble(20, FULL_WATTS));
      switch (random.nextInt(gap ? 20 : 600)) {
        // A reset in a gap that spares the clock too can leave no trace, for any program.
        case 0 -> card.reset(gap ? !card.onHwmon : random.nextBoolean());
        case 1 -> card.onHwmon = !card.onHwmon;
        case 2, 3, 4 -> ledger = Ledger.parse(ledger.toBytes(), BOOT);
        default -> {}
      }
      card.run(seconds * (1 - share), random.nextDouble(20, FULL_WATTS));
      boolean traceless = gap && card.onHwmon && card.wide < FULL_WATTS * seconds;
      read(card.now, card.onHwmon ? card.wide : card.narrow, card.onHwmon ? card.now : card.clock);

      assertThat(total().amount())
          .isBetween(before.amount(), before.amount() + 1.2 * FULL_WATTS * seconds);
      if (total().unmeasuredSeconds() == mark.unmeasuredSeconds() && !traceless) {
        double truth = card.truth - truthAtMark;
        assertThat(total().amount() - mark.amount())
            .isCloseTo(truth, within(truth / 1000 + card.falls * FULL_WATTS));
        complete++;
      } else {
        mark = total();
        truthAtMark = card.truth;
        card.falls = 0;
      }
    }
    assertThat(complete).as("steps that were measured").isGreaterThan(2900);
  }

  @Test
  void aWrapIsCountedInFull() {
    read(0, 262_044, 10);

    assertThat(read(5, 100, 15).get(Reading.POWER_DRAW, Part.CARD).number()).isEqualTo(40);
    assertThat(total()).isEqualTo(new TotalPoint(5_000_000_000L, 200, 0, false));
  }

  @Test
  void aGapIsBridgedOnlyIfNoWrapCanHideInIt() {
    read(0, 1000, 10);
    assertThat(read(600, 61_000, 610).get(Reading.POWER_DRAW, Part.CARD).reason())
        .isEqualTo(Reason.WARMING_UP);
    read(2400, 92_424, 2410);

    assertThat(total()).isEqualTo(new TotalPoint(2_400_000_000_000L, 60_000, 1800, true));
  }

  @Test
  void everyDamagedByteIsNoticed() {
    read(0, 1000, 10);
    byte[] good = ledger.toBytes();
    for (int at = 0; at < good.length; at++) {
      byte[] flipped = good.clone();
      flipped[at] ^= 0x10;
      byte[] cut = Arrays.copyOf(good, at);
      assertThatThrownBy(() -> Ledger.parse(flipped, BOOT)).isInstanceOf(IOException.class);
      assertThatThrownBy(() -> Ledger.parse(cut, BOOT)).isInstanceOf(IOException.class);
    }
  }

  @Test
  void aRebootStartsFromNothing() throws IOException {
    read(0, 1000, 10);
    ledger = Ledger.parse(ledger.toBytes(), "next boot");

    assertThat(account().totals().byTile()).isEmpty();
  }

  /** These bytes must open in every later release. */
  @Test
  void formatOneOpens() throws IOException {
    try (InputStream stored = LedgerTest.class.getResourceAsStream("ledger-format-1.hex")) {
      ledger =
          Ledger.parse(
              HexFormat.of()
                  .parseHex(new String(stored.readAllBytes(), US_ASCII).replaceAll("\\s", "")),
              BOOT);
    }
    read(3, 1300, 13);

    assertThat(account().totals().byTile().get(Part.NO_TILE).epoch()).isEqualTo("first-epoch");
    assertThat(total()).isEqualTo(new TotalPoint(3_000_000_000L, 300, 0, false));
  }

  /** A ramp, a jump in a gap, and a driver's clock that runs fast, on a card of 200 W. */
  @ParameterizedTest
  @CsvSource({"1, 1, 390 700 1300 1900", "1, 1, 550 550", "20, 20, 550", "0.2, 1, 1500 1500 1500"})
  void aCounterThatGivesFarMoreThanTheCardCanDrawIsImplausible(
      double period, double driversPeriod, String watts) {
    read(0, 1000, 10);
    double joules = 1000;
    int step = 0;
    DeviceReadings last = null;
    for (String draw : watts.split(" ", -1)) {
      step++;
      joules += Double.parseDouble(draw) * period;
      last = read(step * period, joules, 10 + step * driversPeriod);
    }

    assertThat(last.get(Reading.POWER_DRAW, Part.CARD).isPresent()).isFalse();
    assertThat(total().amount()).isLessThan(400);
    assertThat(account().totals().byTile().get(Part.NO_TILE).energy().implausibleNanos())
        .isEqualTo(total().nanos());
  }
}
