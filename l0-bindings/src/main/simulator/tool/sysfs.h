// The node's GPUs as Linux shows them under /sys and /dev.
#pragma once

#include "node/node.h"

void sysfs_lay_out(const struct node *node, const char *root);
