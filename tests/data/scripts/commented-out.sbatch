#!/bin/bash
#SBATCH -n 2
##SBATCH -n 64
# #SBATCH -p gpu
# SBATCH --mem=500G
 #SBATCH --exclusive
#sbatch -c 8
#SBATCH -t 10
srun ./simulate
