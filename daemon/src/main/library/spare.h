// One connection is kept between requests, since making one costs more than a read does.
#pragma once

// Returns a connection to that socket, which the daemon may have closed since; or -1.
int spare_take(const char *socket);

// Keeps the connection, or closes it if there is a spare already.
void spare_keep(int fd, const char *socket);
