#!/bin/csh
#SBATCH -n 16
#SBATCH --ntasks-per-core=1
#SBATCH --spread-job
#SBATCH -vv -Ok
setenv A 1