/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a poll is to do. Perl's options come from three places. As for LML_da_driver.pl, the request
 * overrides the command line, and .LML_da_options overrides both. */
#ifndef LML_PTP_POLL_SETTINGS_H
#define LML_PTP_POLL_SETTINGS_H

#include "ptp/perl_options.h"
#include "ptp/scheme_choice.h"

/* What the command line says. */
struct poll_options {
    const char *cache; /* a snapshot that the site keeps fresh, or NULL */
    double max_age_s;  /* below 0 if not given */
    double pause_s;    /* after a failure */
    enum scheme_choice scheme;
    struct perl_options perl;
};

struct poll_settings {
    char *rawfile; /* to read in place of the source, or NULL */
    char *cache;   /* to try before the source, or NULL */
    double max_age_s;

    /* Unless NULL, the cache is of Perl's kind and lies in this folder: a poll that cannot use it
     * renews it. */
    char *renew_in;

    enum scheme_choice scheme;
    bool anonymize, quiet, verbose;
};

/* Whether -nocheckrequest is in force, which a request cannot itself ask for. */
bool poll_settings_ignore_request(const struct poll_options *command_line,
                                  const struct perl_options *file);

/* Fill the zeroed settings. anonymize is whether the source is anonymous in any case. */
void poll_settings_resolve(struct poll_settings *settings, const struct poll_options *command_line,
                           const struct perl_options *request, const struct perl_options *file,
                           bool anonymize);

void poll_settings_release(struct poll_settings *settings);

#endif
