#!/bin/bash
#SBATCH -p scavenge
#SBATCH --signal=B:USR1@120
#SBATCH --no-requeue
#SBATCH --export=NONE
#SBATCH -D /tmp
#SBATCH -n 8 -c 2 -s
./simulate --checkpoint
