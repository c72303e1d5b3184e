/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/auth_hint.h"

#include "read/libslurm/compat.h"
#include "util/text.h"

/* What libslurm has read from slurm.conf, and from variables such as SLURM_JWT. Every release
 * exports it, and none declares it. */
extern slurm_conf_t slurm_conf;

const char *auth_hint(void)
{
    if (text_equal(slurm_conf.authtype, "auth/slurm"))
        return "; is sackd running?";
    if (text_equal(slurm_conf.authtype, "auth/jwt"))
        return "; is the token in SLURM_JWT valid?";
    return "; is munged running?";
}
