// The files in ZESD_SIM_DIR, through which processes share a node's state.
#pragma once

#define STATE_PREFIX "zesd-sim."
#define STATE_OWNER STATE_PREFIX "owner"       // holds the path of the node file
#define STATE_ENERGY STATE_PREFIX "energy."    // + DEVICE
#define STATE_CRASHED STATE_PREFIX "crashed."  // + CALL[.DEVICE]
#define STATE_ROOT "root"                      // the folder that holds sys and dev
