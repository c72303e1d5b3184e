/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The block of lines in the text of .LML_da_options that sends Perl to the hook's script. */
#ifndef LML_PTP_HOOK_BLOCK_H
#define LML_PTP_HOOK_BLOCK_H

#include <stdbool.h>

#include "util/strbuf.h"

enum hook_block_state {
    HOOK_BLOCK_ABSENT,
    HOOK_BLOCK_UNENDED,    /* its last line is missing */
    HOOK_BLOCK_OVERRIDDEN, /* later lines undo it */
    HOOK_BLOCK_IN_FORCE
};

enum hook_block_state hook_block_state(const char *text);

/* Append the block. It records what hook_block_remove() needs to restore the file exactly. */
void hook_block_add(struct strbuf *text, bool file_exists);

/* Take the block out, if there is one. Returns whether the file was made only to hold it, and is
 * now empty. */
bool hook_block_remove(struct strbuf *text);

#endif
