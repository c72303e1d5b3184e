#!/bin/bash
#SBATCH --job-name=serial
#SBATCH --ntasks=1
#SBATCH --mem=1gb
#SBATCH --time=00:05:00
#SBATCH --output=serial_%j.log
./simulate
