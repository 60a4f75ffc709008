package org.zesd.internal.probe;

import java.util.Optional;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.l0.DeviceState;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** Whether the device needs an administrator. */
final class StateReader implements DomainReader {
  private final SysmanDevice device;
  private final Optional<RenderNode> kernel;

  StateReader(SysmanDevice device, Optional<RenderNode> kernel) {
    this.device = device;
    this.kernel = kernel;
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    boolean wedged = kernel.filter(RenderNode::isWedged).isPresent();
    if (wedged) {
      samples.add(Reading.RESET_REQUIRED, Part.CARD, true);
    }
    DeviceState state = device.state();
    if (state.isLost()) {
      samples.otherwise(Reason.LOST);
      return;
    } else if (!wedged) {
      samples.add(Reading.RESET_REQUIRED, Part.CARD, state.resetRequired());
    }
    samples.add(Reading.SURVIVABILITY, Part.CARD, state.inSurvivabilityMode());
  }
}
