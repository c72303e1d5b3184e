/* SPDX-License-Identifier: GPL-2.0-or-later */
/* threads ROUNDS [FILE]: open the live cluster, or a file, from several threads at once, while
 * others keep libc's locks busy, as those of an MPI library do. Prints a line for each opening:
 * the number of nodes, or the error. */
#include <lml_slurm.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    OPENING_THREADS = 4,
    BUSY_THREADS = 2,
    TIMEOUT_S = 20
};

static int rounds;
static const char *file;
static atomic_bool is_finished;

static void *hold_locks(void *unused)
{
    while (!is_finished) {
        struct passwd user, *found;
        char room[1024];

        for (int i = 0; i < 100; i++)
            tzset();
        getpwuid_r(0, &user, room, sizeof room, &found);
    }
    return unused;
}

static void *open_repeatedly(void *unused)
{
    for (int i = 0; i < rounds; i++) {
        struct lml_slurm_error error;
        struct lml_slurm *cluster =
            file ? lml_slurm_open_file(file, &error) : lml_slurm_open_live(TIMEOUT_S, &error);

        if (cluster)
            printf("%d nodes\n", lml_slurm_node_count(cluster));
        else
            printf("%s\n", error.text);
        lml_slurm_close(cluster);
    }
    return unused;
}

/* A deadlock needs bad luck. This shows its cause every time. */
static void report_fork(void)
{
    puts("fork() was called");
}

int main(int argc, char **argv)
{
    pthread_t opening[OPENING_THREADS], busy[BUSY_THREADS];

    if (argc < 2)
        return 2;
    rounds = (int)strtol(argv[1], NULL, 10);
    file = argv[2];
    signal(SIGCHLD, SIG_IGN); /* so that no exit status is to be had */
    pthread_atfork(report_fork, NULL, NULL);
    for (int i = 0; i < BUSY_THREADS; i++)
        pthread_create(&busy[i], NULL, hold_locks, NULL);
    for (int i = 0; i < OPENING_THREADS; i++)
        pthread_create(&opening[i], NULL, open_repeatedly, NULL);
    for (int i = 0; i < OPENING_THREADS; i++)
        pthread_join(opening[i], NULL);
    is_finished = true;
    for (int i = 0; i < BUSY_THREADS; i++)
        pthread_join(busy[i], NULL);
    return 0;
}
