#!/bin/bash
#SBATCH --partition=short,batch
#SBATCH --time=0:30
#SBATCH --requeue
#SBATCH --open-mode=append
./simulate
