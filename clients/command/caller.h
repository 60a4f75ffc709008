// What the daemon needs to tell which GPUs this process can use.
#pragma once

#include "text.h"

void caller_add_parameters(struct text *query);
