#!/usr/bin/env bash

#---------------------------------
#SBATCH -N 3
   	
    # an indented comment

#SBATCH	--ntasks-per-node	8
#SBATCH
srun ./simulate
