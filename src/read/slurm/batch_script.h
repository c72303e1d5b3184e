/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The #SBATCH lines of a batch script, as sbatch reads them. */
#ifndef LML_READ_SLURM_BATCH_SCRIPT_H
#define LML_READ_SLURM_BATCH_SCRIPT_H

#include <stddef.h>

#include "util/error.h"
#include "util/strtab.h"

enum {
    MAX_SCRIPT_BYTES = 4 << 20, /* Slurm's default for max_script_size */
    MAX_SCRIPT_COMPONENTS = 128
};

/* The words of one component's directives, without their quotes. */
struct script_words {
    struct names words;
    struct ints lines; /* of each word */
};

/* A zeroed script is empty. */
struct batch_script {
    struct VEC_OF(struct script_words) components; /* "hetjob" begins another */
    int first_late_line;      /* of a directive behind the first command; or 0 */
    int escaped_blank_line;   /* of a backslash before a blank, outside quotes; or 0 */
    const char *other_prefix; /* "#PBS" or "#BSUB", if a line starts so; sbatch reads such lines */
    struct strtab texts;      /* private */
};

/* The next two functions fill the zeroed script, which needs a release even after a failure. They
 * return -1 and fill err, with the name and the line, if sbatch would refuse the script. */
int batch_script_parse(struct batch_script *script, const char *name, const char *bytes, size_t len,
                       struct error *err);

/* "-" is standard input, and may be empty. */
int batch_script_read(struct batch_script *script, const char *path, struct error *err);

void batch_script_release(struct batch_script *script);

#endif
