#!/bin/bash
#SBATCH --job-name="two words # and no comment" -n 3
#SBATCH --comment='say "-N 9"'
#SBATCH --partition="gpu"
#SBATCH --constraint="a100|h100"
#SBATCH -o out\#1.txt -c 2
./kernel
