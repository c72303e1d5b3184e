#!/bin/bash
#SBATCH --part=short --ntasks-per-no=2 --nodes=2
#SBATCH --mem-per-c 500 --job=short --time=15
#SBATCH --acco=physics
srun ./simulate
