/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table covers what scontrol has shown since 2015. tests/live/settings.bats fails if the
 * installed Slurm shows a key or flag that the table lacks. */
#include "model/setting_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/fields.h"
#include "util/text.h"
#include "util/xalloc.h"

enum setting_class {
    MODELLED,
    NO_EFFECT, /* on whether a job starts */
    NOT_MODELLED
};

#define KEYS NULL /* in place of a row's key: the names in the row are keys themselves */

/* Among a row's bearings: the setting may let a job start that would otherwise never do so. */
#define MAY_HELP ONLY_WHAT_MAY_HELP

enum {
    MAX_WORD_BYTES = 60, /* a longer key or flag is cut */
    MAX_LIST_BYTES = 1000
};

struct row {
    enum kind kind;
    const char *key; /* the key whose value may have the names as flags; or KEYS */
    enum setting_class class;
    const char *names; /* with blanks; "NO_*" stands for each flag that starts with NO_ */
    unsigned bearings; /* of what is not modelled */
};

static const struct row rows[] = {
    /* The keys of "scontrol show config". sbatch --test-only answers for the submit filters. */
    { KIND_CLUSTER, KEYS, .class = MODELLED,
      "AccountingStorageEnforce CliFilterPlugins DefMemPerCPU DefMemPerNode EnforcePartLimits "
      "JobDefaults JobSubmitPlugins MaxMemPerCPU MaxMemPerNode MCSParameters MCSPlugin "
      "NodeFeaturesPlugins PreemptExemptTime PreemptMode PreemptParameters PreemptType "
      "PriorityFavorSmall PriorityFlags PriorityType PriorityWeightAge PriorityWeightAssoc "
      "PriorityWeightFairShare PriorityWeightJobSize PriorityWeightPartition PriorityWeightQOS "
      "PriorityWeightTRES PrivateData ResumeProgram SchedulerParameters SchedulerType "
      "SelectType SelectTypeParameters SLURM_VERSION TopologyParam TopologyPlugin" },
    { KIND_CLUSTER, KEYS, .class = NOT_MODELLED, "PowerParameters", BEARS_ON_ANY_JOB },
    { KIND_CLUSTER, KEYS, .class = NOT_MODELLED, "PrioritySiteFactorPlugin", BEARS_ON_QUEUE },
    { KIND_CLUSTER, KEYS, .class = NOT_MODELLED, "LicenseParameters",
      BEARS_ON_LICENSES | MAY_HELP },
    { KIND_CLUSTER, KEYS, .class = NO_EFFECT,
      "AccountingStorageBackupHost AccountingStorageExternalHost AccountingStorageHost "
      "AccountingStorageLoc AccountingStorageParameters AccountingStoragePort "
      "AccountingStorageTRES AccountingStorageType AccountingStorageUser AccountingStoreFlags "
      "AccountingStoreJobComment AcctGatherEnergyType AcctGatherFilesystemType "
      "AcctGatherInfinibandType AcctGatherInterconnectType AcctGatherNodeFreq "
      "AcctGatherProfileType AllowSpecResourcesUsage AuthAltParameters AuthAltTypes AuthInfo "
      "AuthType BackupAddr BackupController BatchStartTimeout BcastExclude BcastParameters "
      "BOOT_TIME BurstBufferType CacheGroups CertgenParameters CertgenType CertmgrParameters "
      "CertmgrType CheckpointType ChosLoc CliFilterParameters ClusterName "
      "CommunicationParameters CompleteWait ControlAddr ControlMachine CoreSpecPlugin "
      "CpuFreqDef CpuFreqGovernors CredType CryptoType DataParserParameters DebugFlags "
      "DefRuntimePlugin DependencyParameters DisableRootJobs DynAllocPort EioTimeout Epilog "
      "EpilogMsgTime EpilogSlurmctld EpilogTimeout ExtSensorsFreq ExtSensorsType "
      "FairShareDampeningFactor FastSchedule FederationParameters FirstJobId GetEnvTimeout "
      "GpuFreqDef GresTypes GroupUpdateForce GroupUpdateTime HASH_VAL HashPlugin HAVE_XCPU "
      "HealthCheckInterval HealthCheckNodeState HealthCheckProgram HealthCheckTimeout "
      "HttpParserType InactiveLimit InteractiveStepOptions JobAcctGatherFrequency "
      "JobAcctGatherParams JobAcctGatherType JobCheckpointDir JobCompHost JobCompLoc "
      "JobCompParams JobCompPass JobCompPort JobCompType JobCompUser JobContainerType "
      "JobCredentialPrivateKey JobCredentialPublicCertificate JobFileAppend JobRequeue "
      "KeepAliveTime KillOnBadExit KillWait LaunchParameters LaunchType Layouts Licenses "
      "LicensesUsed LogTimeFormat MailDomain MailProg MaxArraySize MaxBatchRequeue MaxDBDMsgs "
      "MaxJobCount MaxJobId MaxNodeCount MaxStepCount MaxTasksPerNode MemLimitEnforce "
      "MessageTimeout MetricsAuthUsers MetricsParameters MetricsType MinJobAge MpiDefault "
      "MpiParams MsgAggregationParams MULTIPLE_SLURMD NamespaceType NEXT_JOB_ID OverTimeLimit "
      "PluginDir PlugStackConfig PowerPlugin PrEpParameters PrEpPlugins PriorityCalcPeriod "
      "PriorityDecayHalfLife PriorityMaxAge PriorityParameters PrioritySiteFactorParameters "
      "PriorityUsageResetPeriod ProctrackType Prolog PrologEpilogTimeout PrologFlags "
      "PrologSlurmctld PrologTimeout PropagatePrioProcess PropagateResourceLimits "
      "PropagateResourceLimitsExcept RebootProgram ReconfigFlags RequeueExit RequeueExitHold "
      "ResumeFailProgram ResumeRate ResumeTimeout ResvEpilog ResvOverRun ResvProlog "
      "ReturnToService RoutePlugin SallocDefaultCommand SbcastParameters SchedulerPort "
      "SchedulerRootFilter SchedulerTimeSlice ScronParameters SerializerParameters "
      "SerializerPlugins SLURM_CONF SlurmctldAddr SlurmctldDebug SlurmctldHost "
      "SlurmctldHttpAuthParameters SlurmctldLogFile SlurmctldParameters SlurmctldPidFile "
      "SlurmctldPlugstack SlurmctldPort SlurmctldPrimaryOffProg SlurmctldPrimaryOnProg "
      "SlurmctldSyslogDebug SlurmctldTimeout SlurmdDebug SlurmdHttpAuthParameters SlurmdLogFile "
      "SlurmdParameters SlurmdPidFile SlurmdPlugstack SlurmdPort SlurmdSpoolDir "
      "SlurmdSyslogDebug SlurmdTimeout SlurmdUser SlurmrestdHttpAuthParameters "
      "SlurmrestdParameters SlurmSchedLogFile SlurmSchedLogLevel SlurmstepdParameters SlurmUser "
      "SrunEpilog SrunPortRange SrunProlog StateSaveLocation SuspendExcNodes SuspendExcParts "
      "SuspendExcStates SuspendProgram SuspendRate SuspendTime SuspendTimeout SwitchParameters "
      "SwitchType TaskEpilog TaskPlugin TaskPluginParam TaskProlog TCPTimeout TLSParameters "
      "TLSType TmpFS TrackWCKey TreeWidth UnkillableStepProgram UnkillableStepTimeout "
      "UrlParserType UsePam VSizeFactor WaitTime X11Parameters" },

    /* The values of those keys */
    { KIND_CLUSTER, "AccountingStorageEnforce", .class = MODELLED, "associations limits qos safe" },
    { KIND_CLUSTER, "AccountingStorageEnforce", .class = NO_EFFECT, "nojobs nosteps" },
    { KIND_CLUSTER, "AccountingStorageEnforce", .class = NOT_MODELLED, "wckeys",
      BEARS_ON_SUBMISSION },
    { KIND_CLUSTER, "JobDefaults", .class = MODELLED, "DefCpuPerGPU DefMemPerGPU" },
    { KIND_CLUSTER, "MCSPlugin", .class = MODELLED,
      "mcs/account mcs/group mcs/label mcs/none mcs/user" },
    { KIND_CLUSTER, "PreemptMode", .class = MODELLED,
      "CANCEL GANG OFF PRIORITY REQUEUE SUSPEND UNKNOWN WITHIN" },
    { KIND_CLUSTER, "PreemptParameters", .class = MODELLED, "min_exempt_priority" },
    { KIND_CLUSTER, "PreemptParameters", .class = NO_EFFECT,
      "reorder_count send_user_signal strict_order suspend_grace_time youngest_first" },
    { KIND_CLUSTER, "PreemptParameters", .class = NOT_MODELLED, "reclaim_licenses",
      BEARS_ON_LICENSES },
    { KIND_CLUSTER, "PreemptType", .class = MODELLED,
      "preempt/none preempt/partition_prio preempt/qos" },
    { KIND_CLUSTER, "PriorityFlags", .class = MODELLED,
      "MAX_TRES MAX_TRES_GRES NO_FAIR_TREE NO_NORMAL_ALL NO_NORMAL_ASSOC NO_NORMAL_PART "
      "NO_NORMAL_QOS NO_NORMAL_TRES SMALL_RELATIVE_TO_TIME" },
    { KIND_CLUSTER, "PriorityFlags", .class = NO_EFFECT,
      "ACCRUE_ALWAYS CALCULATE_RUNNING DEPTH_OBLIVIOUS FAIR_TREE INCR_ONLY" },
    { KIND_CLUSTER, "PriorityType", .class = MODELLED, "priority/basic priority/multifactor" },
    { KIND_CLUSTER, "SchedulerParameters", .class = NOT_MODELLED,
      "assoc_limit_stop bf_topopt_enable sched_interval=-1", BEARS_ON_QUEUE },
    { KIND_CLUSTER, "SchedulerParameters", .class = NOT_MODELLED, "bf_licenses",
      BEARS_ON_LICENSE_QUEUE },
    { KIND_CLUSTER, "SchedulerParameters", .class = NOT_MODELLED, "delay_boot", BEARS_ON_FEATURES },
    { KIND_CLUSTER, "SchedulerParameters", .class = NOT_MODELLED, "extra_constraints",
      BEARS_ON_SUBMITTED },
    { KIND_CLUSTER, "SchedulerParameters", .class = MODELLED,
      "bf_interval bf_max_job_assoc bf_max_job_part bf_max_job_test bf_max_job_user "
      "bf_max_job_user_part bf_resolution bf_window max_switch_wait pack_serial_at_end" },

    /* Some of these flags change backfill's plans, but we take the plans from Slurm. */
    { KIND_CLUSTER, "SchedulerParameters", .class = NO_EFFECT,
      "allow_zero_lic assoc_limit_continue batch_sched_delay bb_array_stage_cnt "
      "bf_allow_magnetic_slot bf_busy_nodes bf_continue bf_hetjob_immediate bf_hetjob_prio "
      "bf_ignore_newly_avail_nodes bf_job_part_count_reserve bf_max_job_array_resv "
      "bf_max_job_start bf_max_time bf_min_age_reserve bf_min_prio_reserve bf_node_space_size "
      "bf_one_resv_per_job bf_running_job_reserve bf_topopt_iterations bf_window_linear "
      "bf_yield_interval bf_yield_rpc_cnt bf_yield_rpc_count bf_yield_sleep build_queue_timeout "
      "correspond_after_task_cnt default_gbytes default_queue_depth defer defer_batch "
      "disable_hetero_steps disable_hetjob_steps disable_job_shrink disable_user_top "
      "enable_hetero_steps enable_hetjob_steps enable_job_state_cache enable_user_top "
      "ignore_constraint_validation Ignore_NUMA ignore_prefer_validation inventory_interval "
      "kill_invalid_depend max_array_tasks max_depend_depth max_job_bf max_rpc_cnt "
      "max_rpc_count max_sched_time max_script_size max_submit_line_size no_backup_scheduling "
      "no_env_cache nohold_on_prolog_fail partition_job_depth permit_job_expansion "
      "preempt_reorder_count preempt_strict_order preempt_youngest_first reduce_completing_frag "
      "requeue_delay requeue_on_resume_failure requeue_setup_env_fail salloc_wait_nodes "
      "sbatch_wait_nodes sched_interval sched_max_job_start sched_min_interval spec_cores_first "
      "step_retry_count step_retry_time time_min_as_soft_limit whole_hetjob whole_pack" },
    { KIND_CLUSTER, "SchedulerType", .class = MODELLED, "sched/backfill sched/builtin" },
    { KIND_CLUSTER, "SelectType", .class = MODELLED,
      "select/cons_res select/cons_tres select/linear" },
    { KIND_CLUSTER, "SelectTypeParameters", .class = MODELLED,
      "CR_CORE CR_CORE_MEMORY CR_CPU CR_CPU_MEMORY CR_LLN CR_MEMORY CR_ONE_TASK_PER_CORE "
      "CR_SOCKET CR_SOCKET_MEMORY ENFORCE_BINDING_GRES" },
    { KIND_CLUSTER, "SelectTypeParameters", .class = NO_EFFECT,
      "CR_CORE_DEFAULT_DIST_BLOCK CR_NO_DIST_TOPO_BLOCK CR_PACK_NODES LL_SHARED_GRES "
      "OTHER_CONS_RES OTHER_CONS_TRES" },
    { KIND_CLUSTER, "SelectTypeParameters", .class = NOT_MODELLED, "CR_BOARD CR_BOARD_MEMORY",
      BEARS_ON_ANY_JOB },
    { KIND_CLUSTER, "SelectTypeParameters", .class = NOT_MODELLED,
      "MULTIPLE_SHARING_GRES_PJ ONE_TASK_PER_SHARING_GRES", BEARS_ON_SHARES | MAY_HELP },
    { KIND_CLUSTER, "SlurmctldParameters", .class = NOT_MODELLED, "max_powered_nodes",
      BEARS_ON_BOOTING },
    { KIND_CLUSTER, "SlurmctldParameters", .class = NO_EFFECT, "*" },
    { KIND_CLUSTER, "TopologyParam", .class = MODELLED, "TopoOptional" },
    { KIND_CLUSTER, "TopologyParam", .class = NO_EFFECT,
      "BlockAsNodeRank NoCtldInAddrAny NoInAddrAny RoutePart RouteTree SwitchAsNodeRank" },
    { KIND_CLUSTER, "TopologyParam", .class = NOT_MODELLED, "Dragonfly",
      BEARS_ON_SWITCH_COUNT | BEARS_ON_SEVERAL_TREES | MAY_HELP },
    { KIND_CLUSTER, "TopologyParam", .class = NOT_MODELLED, "TopoMaxSizeUnroll",
      BEARS_ON_NODE_RANGE | MAY_HELP },
    { KIND_CLUSTER, "TopologyPlugin", .class = MODELLED,
      "topology/3d_torus topology/block topology/default topology/flat topology/node_rank "
      "topology/none topology/tree" },
    { KIND_CLUSTER, "TopologyPlugin", .class = NOT_MODELLED,
      "topology/hypercube topology/ring topology/torus3d", BEARS_ON_SEVERAL_NODES | MAY_HELP },

    /* Partitions. Only libslurm and JSON have "Flags". */
    { KIND_PARTITION, KEYS, .class = MODELLED,
      "AllowAccounts AllowGroups AllowQos Default DefaultTime DefMemPerCPU DefMemPerNode "
      "DenyAccounts DenyQos DisableRootJobs Exclusive ExclusiveTopo ExclusiveUser Flags "
      "GraceTime JobDefaults LLN MaxCPUsPerNode MaxCPUsPerSocket MaxMemPerCPU MaxMemPerNode "
      "MaxNodes MaxTime MinNodes Nodes OverSubscribe PartitionName PreemptMode Priority "
      "PriorityJobFactor PriorityTier QoS ReqResv RootOnly SelectTypeParameters Shared State "
      "Topology TRESBillingWeights" },
    { KIND_PARTITION, KEYS, .class = NO_EFFECT,
      "CpuBind Hidden Midplanes NodeSets OverTimeLimit PowerDownOnIdle ResumeTimeout "
      "SuspendTime SuspendTimeout TotalCPUs TotalNodes TRES" },
    { KIND_PARTITION, KEYS, .class = NOT_MODELLED, "AllocNodes", BEARS_ON_SUBMISSION },
    { KIND_PARTITION, KEYS, .class = NOT_MODELLED, "Alternate",
      BEARS_ON_CLOSED_PARTITION | MAY_HELP },
    { KIND_PARTITION, "Exclusive", .class = MODELLED, "NODE TOPO USER" },
    { KIND_PARTITION, "Flags", .class = MODELLED,
      "DEFAULT EXCLUSIVE_TOPO EXCLUSIVE_USER least_loaded_nodes LLN NO_ROOT REQ_RESV "
      "reservation_required ROOT_ONLY" },
    { KIND_PARTITION, "Flags", .class = NO_EFFECT, "HIDDEN PDOI SCHED_CLEARED SCHED_FAILED" },
    { KIND_PARTITION, "State", .class = MODELLED, "DOWN DRAIN INACTIVE UP" },

    /* Nodes. Gres tells all that gres.conf shows: types, counts and sockets. */
    { KIND_NODE, KEYS, .class = MODELLED,
      "ActiveFeatures AllocMem AllocTRES AvailableFeatures CfgTRES CoreSpecCount CoresPerSocket "
      "CPUAlloc CPUEfctv CPUSpecList CPUTot Features Gres GresUsed MCS_label MemSpecLimit "
      "NodeName Owner Partitions RealMemory RestrictedCoresPerGPU Sockets State ThreadsPerCore "
      "TmpDisk Topology" },
    { KIND_NODE, KEYS, .class = NO_EFFECT,
      "Arch AveWatts BcastAddr Boards BootTime CapWatts Comment ConsumedJoules CpuBind CPUErr "
      "CPULoad CurrentWatts Extra ExtSensorsJoules ExtSensorsTemp ExtSensorsWatts FreeMem "
      "InstanceId InstanceType LastBusyTime LowestJoules NextState NodeAddr NodeHostName OS "
      "Parameters Port RackMidplane Reason ReservationName ResumeAfterTime SlurmdStartTime "
      "SuspendTime TLSCertLastRenewal TLSCertTokenSet Version Weight" },
    { KIND_NODE, KEYS, .class = NOT_MODELLED, "GresDrain", BEARS_ON_ANY_JOB },
    { KIND_NODE, "State", .class = MODELLED,
      "ALLOCATED BLOCKED COMPLETING DOWN DRAIN ERROR FAIL FUTURE IDLE INVALID_REG MAINTENANCE "
      "MIXED NOT_RESPONDING PLANNED POWERED_DOWN POWERING_DOWN POWERING_UP RESERVED UNKNOWN" },
    { KIND_NODE, "State", .class = NO_EFFECT,
      "CLOUD DYNAMIC DYNAMIC_FUTURE DYNAMIC_NORM INVALID POWER_DOWN POWER_DOWN_ASAP "
      "POWER_DOWN_FORCE POWER_DRAIN POWER_UP REBOOT REBOOT_CANCELED REBOOT_ISSUED "
      "REBOOT_REQUESTED RESUME UNDRAIN" },
    { KIND_NODE, "State", .class = NOT_MODELLED, "EXTERNAL PERFCTRS", BEARS_ON_ANY_JOB },

    /* Reservations. MaxStartDelay is only for jobs with --signal=R. */
    { KIND_RESERVATION, KEYS, .class = MODELLED,
      "Accounts CoreIDs EndTime Flags Groups Licenses NodeName Nodes ReservationName StartTime "
      "State Users" },
    { KIND_RESERVATION, KEYS, .class = NO_EFFECT,
      "BurstBuffer Comment CoreCnt Duration Features MaxStartDelay NodeCnt PartitionName TRES" },
    { KIND_RESERVATION, KEYS, .class = NOT_MODELLED, "AllowedPartitions QOS", BEARS_ON_SUBMISSION },
    { KIND_RESERVATION, KEYS, .class = NOT_MODELLED, "Watts", BEARS_ON_ANY_JOB },
    { KIND_RESERVATION, "Flags", .class = MODELLED,
      "ANY_NODES DAILY FLEX HOURLY MAGNETIC MAINT OVERLAP TIME_FLOAT WEEKDAY WEEKEND WEEKLY" },
    { KIND_RESERVATION, "Flags", .class = NO_EFFECT,
      "ALL_NODES FIRST_CORES FORCE_START IGNORE_JOBS LICENSE_ONLY NO_* PART_NODES PURGE_COMP "
      "REOCCURRING REPLACE REPLACE_DOWN SKIP SPEC_NODES STATIC TRES_PER_NODE USER_DELETE" },

    /* Licences. A licence with a Mode has no counts here, and so is unknown. */
    { KIND_LICENSE, KEYS, .class = MODELLED, "LicenseName Mode Nodes Reserved Total Used" },
    { KIND_LICENSE, KEYS, .class = NO_EFFECT, "Free LastConsumed LastUpdate Remote" },
    { KIND_LICENSE, KEYS, .class = NOT_MODELLED, "LastDeficit", BEARS_ON_ANY_JOB },

    /* QOS. All limits are modelled, except the limits on accruing jobs and MinPrioThresh. */
    { KIND_QOS_LIMITS, KEYS, .class = MODELLED, "Flags" },
    { KIND_QOS_LIMITS, "Flags", .class = MODELLED,
      "DenyOnLimit NoDecay NoReserve OverPartQOS PartitionMaxNodes PartitionMinNodes "
      "PartitionTimeLimit RequiresReservation UsageFactorSafe" },
    { KIND_QOS_LIMITS, "Flags", .class = NO_EFFECT, "Deleted PartQOS" },
    { KIND_QOS_LIMITS, "Flags", .class = NOT_MODELLED, "EnforceUsageThreshold Relative",
      BEARS_ON_ANY_START },

    /* Waiting jobs. Contiguous, CoreSpec and ThreadSpec are kept as options of the request. */
    { KIND_JOB, KEYS, .class = MODELLED,
      "Account ArrayJobId ArrayTaskId ArrayTaskThrottle ConsolidateSegments Contiguous CoreSpec "
      "CPUs/Task CpusPerTres Dependency Exclusive ExcNodeList Features Gres GresEnforceBind "
      "GroupId HetJobId HetJobOffset JobId JobName JobState Licenses MCS_label MemPerTres "
      "MinCPUsNode MinMemoryCPU MinMemoryNode MinMemoryTRES MinTmpDiskNode NtasksPerN:B:S:C "
      "NtasksPerTRES NumCPUs NumNodes NumTasks OverSubscribe Partition Prefer Priority QOS "
      "Reason ReqB:S:C:T ReqNodeList ReqTRES Reservation SchedNodeList SegmentSize Socks/Node "
      "SpreadJob SpreadSegments StartTime SubmitTime Switches ThreadSpec TimeLimit TimeMin TRES "
      "TresPerJob TresPerNode TresPerSocket TresPerTask UserId" },
    { KIND_JOB, KEYS, .class = NO_EFFECT,
      "AccrueTime AdminComment AllocNode:Sid AllocTRES BatchFeatures BatchFlag BatchHost "
      "BurstBufferState Command Comment Container ContainerID ContainerType CPU_IDs "
      "CPU_max_freq CPU_min_freq CronJob CrontabSpec DelayBoot DerivedExitCode EligibleTime "
      "EndTime ExitCode ExpeditedRequeue Extra FailedNode FedActiveSiblings FedOrigin Governor "
      "GRES GRES_IDX GresAllowTaskSharing HetJobIdSet JOB_GRES KillOInInvalidDependent "
      "KillOnInvalidDependent LastSchedEval LicensesAlloc MailType MailUser Mem MemUpdate "
      "Network Nice NodeList Nodes OOMKillStep Power PreemptEligibleTime PreemptTime Requeue "
      "ResizeTime Restarts ResvPorts Runtime RunTime Scheduler SecsPreSuspend SELinuxContext "
      "Shared SICP SLUID StdErr StdIn StdOut StepMgrEnabled SubmitLine SuspendTime "
      "SystemComment TresBind TresFreq WCKey WorkDir" },
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "BurstBuffer Deadline NtasksPerBoard Reboot",
      BEARS_ON_ANY_JOB },
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "ClusterFeatures FedSiblings FedViableSiblings",
      BEARS_ON_ANY_JOB | MAY_HELP },
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "GresOneTaskPerSharing", BEARS_ON_SHARES },

    /* The options of sbatch, salloc and srun that do not become a part of a job's request. */
    { KIND_JOB, KEYS, .class = NO_EFFECT,
      "--accel-bind --acctg-freq --bcast --bcast-exclude --bell --chdir --comment --compress "
      "--container --container-id --container-type --context --cpu-bind --cpu_bind --cpu-freq "
      "--disable-status --distribution --epilog --error --exact --export --export-file "
      "--external-launcher --get-user-env --gpu-bind --gpu-freq --het-group --ignore-signals "
      "--input --interactive --kill-command --kill-on-bad-exit --kill-on-invalid-dep --label "
      "--mail-type --mail-user --mem-bind --mem-update --mpi --msg-timeout --multi-prog --network "
      "--no-bell --no-kill --no-requeue --no-shell --oom-kill-step --open-mode --output --overlap "
      "--pack-group --parsable --power --preserve-env --profile --prolog --propagate --pty --quiet "
      "--quit-on-interrupt --relative --requeue --send-libs --signal --slurmd-debug --stepmgr "
      "--task-epilog --task-prolog --test-only --threads --treewidth --tres-bind --unbuffered "
      "--use-min-nodes --verbose --wait --wait-all-nodes --wait-for-children --wckey --whole "
      "--x11" },
    { KIND_JOB, KEYS, .class = NOT_MODELLED,
      "--batch --bb --bbf --deadline --delay-boot --extra --gid --immediate --reboot --resources "
      "--resv-ports",
      BEARS_ON_ANY_JOB },
    { KIND_JOB, KEYS, .class = NOT_MODELLED,
      "--async --cluster-constraint --external --no-allocate --nodefile --priority --uid",
      BEARS_ON_ANY_JOB | MAY_HELP },
    { KIND_JOB, "--distribution", .class = NOT_MODELLED, "arbitrary*", BEARS_ON_ANY_JOB },
    { KIND_JOB, "--distribution", .class = NO_EFFECT, "*" },
    { KIND_JOB, "--signal", .class = NOT_MODELLED, "R* BR*", BEARS_ON_ANY_JOB | MAY_HELP },
    { KIND_JOB, "--signal", .class = NO_EFFECT, "*" },

    /* Options of which only some values are modelled. cli/job/ tells the values apart. */
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "--array", BEARS_ON_SUBMISSION },
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "--begin --dependency --nice --time-min",
      BEARS_ON_ANY_START },
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "--exclude --hint --nodelist --tres-per-task",
      BEARS_ON_ANY_JOB },
    { KIND_JOB, KEYS, .class = NOT_MODELLED, "#PBS #BSUB", BEARS_ON_ANY_JOB | MAY_HELP },
};

/* --- Looking up */

/* Slurm reads a flag in upper or lower case. A key has the one spelling that scontrol prints. */
static bool lists_flag(const char *names, const char *flag)
{
    while (*names) {
        size_t len = strcspn(names, " *");
        bool is_stem = names[len] == '*';

        if (strncasecmp(names, flag, len) == 0 && (is_stem || !flag[len]))
            return true;
        names += len + strspn(names + len, " *");
    }
    return false;
}

static bool lists_key(const char *names, const char *key)
{
    size_t len = strlen(key);

    for (const char *at = strstr(names, key); at && len > 0; at = strstr(at + 1, key)) {
        if ((at == names || at[-1] == ' ') && (!at[len] || at[len] == ' '))
            return true;
    }
    return false;
}

static const struct row *find_key(enum kind kind, const char *key)
{
    for (const struct row *row = rows; row < rows + ARRAY_LEN(rows); row++) {
        if (row->kind == kind && row->key == KEYS && lists_key(row->names, key))
            return row;
    }
    return NULL;
}

static const struct row *find_flag(enum kind kind, const char *key, const char *flag)
{
    for (const struct row *row = rows; row < rows + ARRAY_LEN(rows); row++) {
        if (row->kind == kind && text_equal(row->key, key) && lists_flag(row->names, flag))
            return row;
    }
    return NULL;
}

static bool key_takes_flags(enum kind kind, const char *key)
{
    for (const struct row *row = rows; row < rows + ARRAY_LEN(rows); row++) {
        if (row->kind == kind && text_equal(row->key, key))
            return true;
    }
    return false;
}

/* --- Noting */

static bool is_unset(const char *value)
{
    if (!value || !*value || text_equal(strchr(value, '/'), "/none"))
        return true;
    return lists_flag("(null) N/A n/s NO NONE ALL 0 Unknown UNLIMITED", value);
}

/* Slurm's keys and flags are ASCII. Ending a word at any other byte gives the same word before and
 * after the snapshot's text is repaired. */
static int word_length(const char *text)
{
    int len = 0;

    while (len < MAX_WORD_BYTES && text[len] > ' ' && text[len] <= '~')
        len++;
    return len;
}

static void add_word(struct pool *pool, const char **list, const char *key, const char *flag)
{
    char word[2 * MAX_WORD_BYTES + sizeof "="];
    struct strbuf longer = { 0 };

    snprintf(word, sizeof word, "%.*s%s%.*s", word_length(key), key, flag ? "=" : "",
             word_length(text_or(flag, "")), text_or(flag, ""));
    if (!*word)
        snprintf(word, sizeof word, "?");
    if (text_in_list(*list, ',', word) || strlen(text_or(*list, "")) > MAX_LIST_BYTES)
        return;
    strbuf_puts(&longer, text_or(*list, ""));
    strbuf_separate(&longer, ",");
    strbuf_puts(&longer, word);
    *list = pool_take_text(pool, &longer);
}

/* A flag is looked up with its number first, as in "sched_interval=-1", and then without. */
static void note_flags(struct pool *pool, const char **unmodelled, enum kind kind, const char *key,
                       const char *value)
{
    while (*value) {
        size_t len = strcspn(value, ",+");
        char flag[MAX_WORD_BYTES + 1];
        const struct row *row;

        snprintf(flag, sizeof flag, "%.*s", (int)MIN(len, MAX_WORD_BYTES), value);
        value += len + strspn(value + len, ",+");
        row = find_flag(kind, key, flag);
        if (strchr(flag, '=') && (!row || row->class != NOT_MODELLED)) {
            *strchr(flag, '=') = '\0';
            row = find_flag(kind, key, flag);
        }
        if (*flag && (!row || row->class == NOT_MODELLED))
            add_word(pool, unmodelled, key, flag);
    }
}

static void note_key(struct pool *pool, const char **unmodelled, enum kind kind, const char *key,
                     const char *value)
{
    const struct row *row = find_key(kind, key);

    if (!row || row->class == NOT_MODELLED)
        add_word(pool, unmodelled, key, NULL);
    else if (key_takes_flags(kind, key))
        note_flags(pool, unmodelled, kind, key, value);
}

void setting_note(struct pool *pool, const char **unmodelled, enum kind kind, const char *key,
                  const char *value)
{
    if (!is_unset(value))
        note_key(pool, unmodelled, kind, key, value);
}

void setting_note_option(struct pool *pool, const char **unmodelled, const char *name,
                         const char *value)
{
    char *key = xasprintf("--%s", name);

    note_key(pool, unmodelled, KIND_JOB, key, text_or(value, ""));
    free(key);
}

/* --- Telling */

/* NULL if the table lacks the setting. */
static const struct row *find_word(enum kind kind, const char *word)
{
    const char *flag = text_after(strchr(word, '='), "=");
    char key[MAX_WORD_BYTES + 1];

    snprintf(key, sizeof key, "%.*s", (int)MIN(strcspn(word, "="), MAX_WORD_BYTES), word);
    return flag ? find_flag(kind, key, flag) : find_key(kind, key);
}

/* A setting that the table lacks may do anything. */
static bool bears(const struct row *row, unsigned asked)
{
    unsigned bearings = row && row->bearings ? row->bearings : BEARS_ON_ANY_JOB | MAY_HELP;

    if ((asked & ONLY_WHAT_MAY_HELP) && !(bearings & MAY_HELP))
        return false;
    return bearings & asked & ~(unsigned)ONLY_WHAT_MAY_HELP;
}

static void name_record(struct strbuf *out, enum kind kind, const void *record)
{
    static const char *const nouns[KIND_COUNT] = {
        [KIND_NODE] = "Node",       [KIND_PARTITION] = "Partition",
        [KIND_LICENSE] = "Licence", [KIND_RESERVATION] = "Reservation",
        [KIND_QOS_LIMITS] = "QOS",
    };

    if (nouns[kind])
        strbuf_printf(out, "%s %s", nouns[kind], record_key(record));
    else
        strbuf_printf(out, "The %s", record_types[kind].noun);
}

bool settings_tell(struct notes *notes, enum kind kind, const void *record, unsigned bearings)
{
    const char *unmodelled = record ? field_text(field_find(kind, "unmodelled"), record) : NULL;
    struct strtab words = { 0 };
    struct strbuf subject = { 0 };
    bool has_any = false;

    if (!unmodelled)
        return false;
    name_record(&subject, kind, record);
    strtab_add_items(&words, unmodelled);
    for (int i = 0; i < words.strings.n; i++) {
        const char *word = words.strings.v[i];
        const struct row *row = find_word(kind, word);

        if (!bears(row, bearings))
            continue;
        has_any = true;
        notes_add(notes, "%s sets %s, which is not modelled.", subject.data, word);
    }
    strtab_release(&words);
    strbuf_release(&subject);
    return has_any;
}

bool settings_bear_on(enum kind kind, const void *record, unsigned bearings)
{
    struct notes unwanted = { 0 };
    bool has_any = settings_tell(&unwanted, kind, record, bearings);

    notes_release(&unwanted);
    return has_any;
}
