#!/bin/bash
#SBATCH -A Physics
#SBATCH -q long
#SBATCH -t 5-00:00:00
#SBATCH -N 2
./simulate
