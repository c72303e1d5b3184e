#!/bin/bash
#SBATCH --nodelist=cpu[03-04]
#SBATCH --exclude=cpu[10-12],cpu16
#SBATCH -N 3
srun ./simulate
