#!/bin/bash
#SBATCH -N2-6 -n48 -pbatch -t1-0
#SBATCH --switches=1@00:02:00
srun ./solver
