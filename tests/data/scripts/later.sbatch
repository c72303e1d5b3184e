#!/bin/bash
#SBATCH --begin=now+2hours
#SBATCH --nice=500
#SBATCH --dependency=singleton
#SBATCH --mincpus=6
./nightly
