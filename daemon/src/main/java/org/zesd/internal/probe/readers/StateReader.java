package org.zesd.internal.probe.readers;

import java.util.Optional;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.probe.kernel.RenderNode;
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
  public void read(SampleCollector samples) throws LevelZeroException {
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
