#!/bin/bash
#SBATCH --nodes 2
#SBATCH --tasks-per-node 4
#SBATCH --cpus-per-task 8
#SBATCH --hint=nomultithread
#SBATCH --mem=0
#SBATCH --time 30:00
srun ./solver
