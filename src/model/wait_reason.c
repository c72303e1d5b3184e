/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's codes for why a job waits, in plain words. */
#include "model/job.h"

#include <fnmatch.h>
#include <stddef.h>

#include "util/xalloc.h"

/* The first pattern that matches counts. A ? stands for a blank, which scontrol shows as _. */
static const struct {
    const char *pattern, *words;
} reasons[] = {
    { "Resources", "It is next in line, and waits for room." },
    { "Priority", "Jobs of a higher priority go first." },
    { "Dependency", "It waits for another job." },
    { "DependencyNeverSatisfied",
      "It depends on a job that has not ended as it should, so it will never start." },
    { "JobHeldUser", "Its owner has put it on hold; \"scontrol release\" ends that." },
    { "JobHeldAdmin", "An administrator has put it on hold." },
    { "JobHoldMaxRequeue", "It is on hold, since it has been requeued too often." },
    { "*requeued?held*", "It could not be launched, and is on hold." },
    { "job?requeued?in?*state", "It has been requeued, and is on hold." },
    { "BeginTime", "Its begin time has not come yet." },
    { "JobArrayTaskLimit", "As many tasks of its array run as the array allows." },
    { "Licenses", "It waits for licences." },
    { "Reservation", "Its reservation has not begun, or has no room." },
    { "ReservationDeleted", "Its reservation has been deleted." },
    { "ReqNodeNotAvail*[Rr]eserved*",
      "Nodes that it needs are reserved before its time limit would end." },
    { "ReqNodeNotAvail*", "Nodes that it needs are down, drained or reserved." },
    { "Nodes?required?for?job?are*",
      "Nodes that it needs are out of service, or kept for jobs of a higher partition." },
    { "NodeDown", "A node that it needs is down." },
    { "BadConstraints", "No nodes have what it asks for." },
    { "PartitionDown", "Its partition is down." },
    { "PartitionInactive", "Its partition is inactive." },
    { "PartitionNodeLimit", "Its partition does not allow its number of nodes." },
    { "PartitionTimeLimit", "Its time limit is above that of its partition." },
    { "PartitionConfig", "Its partition does not allow what it asks for." },
    { "MaxMemPerLimit", "It asks for more memory than its partition allows." },
    { "InvalidAccount", "Its account is not valid." },
    { "InvalidQOS", "Its QOS is not valid." },
    { "AccountNotAllowed", "Its account may not use its partition." },
    { "QOSNotAllowed", "Its QOS may not be used in its partition." },
    { "QOSMin*", "It asks for less than its QOS demands." },
    { "QOSMax*PerJob*", "It asks for more than its QOS allows one job." },
    { "QOSMax*PerNode*", "It asks for more of a node than its QOS allows." },
    { "QOSMax*PerUser*", "With it, its owner would have more than the QOS allows one user." },
    { "*Max*PerAccount*", "With it, its account would have more than the QOS allows one account." },
    { "QOSGrp*", "With it, the jobs of its QOS would have more than they may have together." },
    { "QOS*", "A limit of its QOS holds it back." },
    { "AssocMax*PerJob*", "It asks for more than its account allows one job." },
    { "AssocMaxJobs*", "Its owner runs as many jobs as the account allows." },
    { "AssocGrp*Min*", "Its account has too little computing time left." },
    { "Assoc*", "A limit of its account or its owner holds it back." },
    { "AccountingPolicy", "A limit of its account or its QOS holds it back." },
    { "BurstBuffer*", "It waits for its burst buffer." },
    { "Cleaning", "Slurm is cleaning up after its last run." },
    { "Prolog", "Its prolog is running." },
    { "SchedDefer", "Slurm has put off looking at it." },
    { "DeadLine", "It can no longer end by its deadline." },
};

const char *wait_reason_in_words(const char *reason)
{
    for (int i = 0; reason && i < ARRAY_LEN(reasons); i++) {
        if (fnmatch(reasons[i].pattern, reason, 0) == 0)
            return reasons[i].words;
    }
    return NULL;
}
