#!/bin/bash
#SBATCH -p gpu -N 2 --gpus-per-node=2 --ntasks-per-node=2
#SBATCH --mem-per-gpu=20G
#SBATCH --gpu-bind=closest
srun python train.py
