/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Preloaded by minislurm. Slurm listens either on every address or on that of its host name, so
 * calling the host "localhost" keeps it on loopback on any machine. */
#include <stdio.h>
#include <unistd.h>

int gethostname(char *name, size_t len)
{
    snprintf(name, len, "localhost");
    return 0;
}
