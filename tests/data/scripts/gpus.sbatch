#!/bin/bash
#SBATCH -p gpu
#SBATCH -G h100:2
#SBATCH --cpus-per-gpu=6
./kernel
