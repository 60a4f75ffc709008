package org.zesd.internal.model;

import org.zesd.internal.model.readings.Part;

/** A job that the scheduler says holds a device, or a tile of it. */
public record Job(String id, String deviceId, Part part) {}
