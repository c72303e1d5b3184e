/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Preloaded to give a host several adapters, where the simulator has one. The name of an adapter
 * is that of the simulated device to scan from, and "locked" is one that we may not open. */
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void *ibnd_discover_fabric(char *adapter, int port, void *from, void *config);

void *ibnd_discover_fabric(char *adapter, int port, void *from, void *config)
{
    void *(*discover)(char *, int, void *, void *) = dlsym(RTLD_NEXT, "ibnd_discover_fabric");

    if (strcmp(adapter, "locked") == 0) {
        errno = EACCES;
        return NULL;
    }
    setenv("SIM_HOST", adapter, 1);
    return discover(NULL, port, from, config);
}
