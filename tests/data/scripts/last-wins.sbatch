#!/bin/bash
#SBATCH -p gpu -n 64 --time=10
#SBATCH --partition=batch
#SBATCH --ntasks=2
#SBATCH -t 20
srun ./simulate
