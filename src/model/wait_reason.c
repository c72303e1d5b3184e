/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/wait_reason.h"

#include <fnmatch.h>
#include <stddef.h>

#include "util/text.h"
#include "util/xalloc.h"

#define FOR_NOW .is_final = false
#define FOR_EVER .is_final = true

/* Slurm shows this sentence in place of the code Resources. */
#define NODES_ARE_KEPT "Nodes?required?for?job?are*"

/* The first pattern that matches counts. A ? stands for a blank, which scontrol shows as _. */
static const struct wait_reason reasons[] = {
    { "Resources", WAIT_RESOURCES, "It is next in line, and waits for room.", FOR_NOW },
    { "Priority", WAIT_QUEUE, "Jobs of a higher priority go first.", FOR_NOW },
    { "Dependency", WAIT_DEPENDENCY, "It waits for another job.", FOR_NOW },
    { "DependencyNeverSatisfied", WAIT_DEPENDENCY,
      "It depends on a job that has not ended as it should, so it will never start.", FOR_EVER },
    { "JobHeldUser", WAIT_HOLD, "Its owner has put it on hold; \"scontrol release\" ends that.",
      FOR_NOW },
    { "JobHeldAdmin", WAIT_HOLD, "An administrator has put it on hold.", FOR_NOW },
    { "JobHoldMaxRequeue", WAIT_HOLD, "It is on hold, since it has been requeued too often.",
      FOR_NOW },
    { "*requeued?held*", WAIT_HOLD, "It could not be launched, and is on hold.", FOR_NOW },
    { "job?requeued?in?*state", WAIT_HOLD, "It has been requeued, and is on hold.", FOR_NOW },
    { "BeginTime", WAIT_HOLD, "Its begin time has not come yet.", FOR_NOW },
    { "JobArrayTaskLimit", WAIT_HOLD, "As many tasks of its array run as the array allows.",
      FOR_NOW },
    { "Licenses", WAIT_RESOURCES, "It waits for licences.", FOR_NOW },
    { "Reservation", WAIT_RESERVATION, "Its reservation has not begun, or has no room.", FOR_NOW },
    { "ReservationDeleted", WAIT_RESERVATION, "Its reservation has been deleted.", FOR_EVER },
    { "ReqNodeNotAvail*[Rr]eserved*", WAIT_RESERVATION,
      "Nodes that it needs are reserved before its time limit would end.", FOR_NOW },
    { "ReqNodeNotAvail*", WAIT_RESOURCES, "Nodes that it needs are down, drained or reserved.",
      FOR_NOW },
    { NODES_ARE_KEPT, WAIT_RESOURCES,
      "Nodes that it needs are out of service, or kept for jobs of a higher partition.", FOR_NOW },
    { "NodeDown", WAIT_RESOURCES, "A node that it needs is down.", FOR_NOW },
    { "BadConstraints", WAIT_RESOURCES, "No nodes have what it asks for.", FOR_EVER },
    { "PartitionDown", WAIT_RESOURCES, "Its partition is down.", FOR_NOW },
    { "PartitionInactive", WAIT_RESOURCES, "Its partition is inactive.", FOR_NOW },
    { "PartitionNodeLimit", WAIT_LIMIT, "Its partition does not allow its number of nodes.",
      FOR_EVER },
    { "PartitionTimeLimit", WAIT_LIMIT, "Its time limit is above that of its partition.",
      FOR_EVER },
    { "PartitionConfig", WAIT_ACCESS, "Its partition does not allow what it asks for.", FOR_EVER },
    { "MaxMemPerLimit", WAIT_LIMIT, "It asks for more memory than its partition allows.",
      FOR_EVER },
    { "InvalidAccount", WAIT_ACCESS, "Its account is not valid.", FOR_EVER },
    { "InvalidQOS", WAIT_ACCESS, "Its QOS is not valid.", FOR_EVER },
    { "AccountNotAllowed", WAIT_ACCESS, "Its account may not use its partition.", FOR_EVER },
    { "Job's?account?not*", WAIT_ACCESS, "Its account may not use its partition.", FOR_EVER },
    { "uid?*?not?in?group*", WAIT_ACCESS, "Its owner is in no group that may use its partition.",
      FOR_EVER },
    { "QOSNotAllowed", WAIT_ACCESS, "Its QOS may not be used in its partition.", FOR_EVER },
    { "Job's?QOS?not*", WAIT_ACCESS, "Its QOS may not be used in its partition.", FOR_EVER },
    { "QOSMin*", WAIT_LIMIT, "It asks for less than its QOS demands.", FOR_EVER },
    { "QOSMax*PerJob*", WAIT_LIMIT, "It asks for more than its QOS allows one job.", FOR_EVER },
    { "QOSMax*PerNode*", WAIT_LIMIT, "It asks for more of a node than its QOS allows.", FOR_EVER },
    { "*Max*PerUser*", WAIT_LIMIT,
      "With it, its owner would have more than the QOS allows one user.", FOR_NOW },
    { "*Max*PerAccount*", WAIT_LIMIT,
      "With it, its account would have more than the QOS allows one account.", FOR_NOW },
    { "QOSGrp*", WAIT_LIMIT,
      "With it, the jobs of its QOS would have more than they may have together.", FOR_NOW },
    { "QOS*", WAIT_LIMIT, "A limit of its QOS holds it back.", FOR_NOW },
    { "AssocMax*PerJob*", WAIT_LIMIT, "It asks for more than its account allows one job.",
      FOR_EVER },
    { "AssocMax*PerNode*", WAIT_LIMIT, "It asks for more of a node than its account allows.",
      FOR_EVER },
    { "AssocMaxJobs*", WAIT_LIMIT, "Its owner runs as many jobs as the account allows.", FOR_NOW },
    { "AssocGrp*Min*", WAIT_LIMIT, "Its account has too little computing time left.", FOR_NOW },
    { "Assoc*", WAIT_LIMIT, "A limit of its account or its owner holds it back.", FOR_NOW },
    { "AccountingPolicy", WAIT_LIMIT, "A limit of its account or its QOS holds it back.", FOR_NOW },
    { "BurstBuffer*", WAIT_RESOURCES, "It waits for its burst buffer.", FOR_NOW },
    { "Cleaning", WAIT_RESOURCES, "Slurm is cleaning up after its last run.", FOR_NOW },
    { "Prolog", WAIT_RESOURCES, "Its prolog is running.", FOR_NOW },
    { "SchedDefer", WAIT_QUEUE, "Slurm has put off looking at it.", FOR_NOW },
    { "DeadLine", WAIT_LIMIT, "It can no longer end by its deadline.", FOR_EVER },
};

const struct wait_reason *wait_reason_find(const char *code)
{
    for (int i = 0; code && i < ARRAY_LEN(reasons); i++) {
        if (fnmatch(reasons[i].pattern, code, 0) == 0)
            return &reasons[i];
    }
    return NULL;
}

const char *wait_reason_in_words(const char *code)
{
    const struct wait_reason *reason = wait_reason_find(code);

    return reason ? reason->words : NULL;
}

/* Whether the reason is a single word, such as "Priority", that the table has. */
static bool is_known_code(const char *reason)
{
    const char *end_of_word = reason;

    while (text_is_alnum(*end_of_word))
        end_of_word++;
    return !*end_of_word && wait_reason_find(reason);
}

const char *wait_reason_code(const char *reason)
{
    if (!reason)
        return "None";
    if (text_after(reason, "ReqNodeNotAvail"))
        return "ReqNodeNotAvail";
    if (fnmatch(NODES_ARE_KEPT, reason, 0) == 0)
        return "Resources";
    return is_known_code(reason) ? reason : "other";
}

bool wait_reason_is_impersonal(const char *reason)
{
    static const char *const sentences[] = { "ReqNodeNotAvail*", NODES_ARE_KEPT, "*?requeued?held",
                                             "job?requeued?in?*?state" };

    for (int i = 0; i < ARRAY_LEN(sentences); i++) {
        if (fnmatch(sentences[i], reason, 0) == 0)
            return true;
    }
    return is_known_code(reason);
}

const char *wait_cause_name(enum wait_cause cause)
{
    static const char *const names[] = {
        [WAIT_REFUSED] = "refused",
        [WAIT_HOLD] = "hold",
        [WAIT_DEPENDENCY] = "dependency",
        [WAIT_ACCESS] = "access",
        [WAIT_LIMIT] = "limit",
        [WAIT_QUEUE] = "queue",
        [WAIT_RESERVATION] = "reservation",
        [WAIT_RESOURCES] = "resources",
    };

    return names[cause];
}
