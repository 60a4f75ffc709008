// Slurm's own account of this node's GPUs, from slurmd -G.
#pragma once

#include "gres.h"
#include "slurmd.h"

struct slurmd slurmd_of_this_node(void);

// Asks once for a slurmd and its files. False if it cannot be asked, as by anybody but root.
bool slurmd_gres(const struct slurmd *slurmd, struct gres_table *table);
