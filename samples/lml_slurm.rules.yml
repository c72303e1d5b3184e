# SPDX-License-Identifier: GPL-2.0-or-later
# Alerts on the series of "lml_slurm metrics". Name this file under rule_files in prometheus.yml.
groups:
  - name: lml_slurm
    rules:
      - alert: SlurmLeafMostlyDown
        expr: >
          sum by (cluster, switch) (lml_slurm_nodes{state="down"}) > 1
          and sum by (cluster, switch) (lml_slurm_nodes{state="down"})
          > sum by (cluster, switch) (lml_slurm_nodes{state!="off"}) / 2
        for: 5m
        annotations:
          summary: Most nodes of {{ $labels.switch }} are down. Check the switch.
      - alert: SlurmGpusStranded
        expr: >
          sum by (cluster, type) (lml_slurm_gpus{state="stranded"})
          > sum by (cluster, type) (lml_slurm_gpus) / 10
        for: 2h
        annotations:
          summary: Over a tenth of the {{ $labels.type }} GPUs are idle for want of CPUs or memory.
      - alert: SlurmFaultyCables
        expr: lml_slurm_faulty_cables > 0
        for: 15m
        annotations:
          summary: Cables are {{ $labels.kind }}. "lml_slurm links" lists them.
      - alert: SlurmMetricsStale
        expr: time() - lml_slurm_snapshot_timestamp_seconds > 600
        annotations:
          summary: The state of {{ $labels.cluster }} is over ten minutes old.
