#!/bin/bash
#SBATCH -p gpu
#SBATCH --ntasks=3 --gpus-per-task=1 --cpus-per-task=4
#SBATCH --gres-flags=enforce-binding
srun ./kernel
