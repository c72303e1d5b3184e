#!/bin/bash
#SBATCH --nodes=1-1
#SBATCH --mem=100G
#SBATCH --time=UNLIMITED
#SBATCH --time=2-00:00:00
#SBATCH --contiguous
./assemble
