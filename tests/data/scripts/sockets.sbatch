#!/bin/bash
#SBATCH -N 2
#SBATCH --sockets-per-node=2
#SBATCH --cores-per-socket=4
srun ./simulate
