/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reserves ports on loopback for minislurm's daemons.
 *
 *   ports COUNT    print so many ports, and then the id of a process that holds them until killed
 *
 * The kernel gives a bound port to nobody who asks for a free one. As the holder does not listen,
 * a daemon can listen there, and a client is refused while the daemon is down. */
#include <arpa/inet.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int reserve_port(void)
{
    struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    int yes = 1;

    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) < 0)
        err(EXIT_FAILURE, "socket");
    if (bind(fd, (struct sockaddr *)&address, size) < 0)
        err(EXIT_FAILURE, "bind");
    if (getsockname(fd, (struct sockaddr *)&address, &size) < 0)
        err(EXIT_FAILURE, "getsockname");
    return ntohs(address.sin_port);
}

int main(int argc, char **argv)
{
    pid_t holder;

    if (argc != 2)
        errx(EXIT_FAILURE, "usage: ports COUNT");
    for (long count = strtol(argv[1], NULL, 10); count > 0; count--)
        printf("%d ", reserve_port());
    holder = fork();
    if (holder < 0)
        err(EXIT_FAILURE, "fork");
    if (holder == 0)
        for (;;)
            pause();
    printf("%d\n", holder);
    return 0;
}
