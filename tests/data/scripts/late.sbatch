#!/bin/bash
#SBATCH -N 2

# The next line ends the options.
module load mpi
#SBATCH -N 8
#SBATCH --exclusive
srun ./simulate
