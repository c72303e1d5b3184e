#!/bin/bash -l
#SBATCH -J omp -N 1 -n 1 -c 16 --mem-per-cpu=2G -t 2:00:00
export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK
./threads
