#!/bin/bash
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=32
#SBATCH --exclusive
#SBATCH --time=1-12:00
#SBATCH --distribution=cyclic:cyclic
srun ./solver
