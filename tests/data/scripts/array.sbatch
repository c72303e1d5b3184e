#!/bin/bash
#SBATCH --array=1-20:2%4
#SBATCH --output=task_%A_%a.out --error=task_%A_%a.err
#SBATCH --mem=4G
#SBATCH --time=0-01
./sweep "$SLURM_ARRAY_TASK_ID"
