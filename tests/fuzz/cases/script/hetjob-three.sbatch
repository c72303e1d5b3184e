#!/bin/bash
#SBATCH -N 1 --exclusive -x cpu01 -t 20
#SBATCH hetjob
#SBATCH -N 2 --mem-per-cpu=1G
#SBATCH hetjob
#SBATCH -p gpu -C h100 -t 10
srun --het-group=0-2 ./coupled
