#!/bin/bash
#SBATCH --time=45 --account=physics --mem=2G
#SBATCH --ntasks=1 --cpus-per-task=4
#SBATCH hetjob
#SBATCH --partition=gpu --gres=gpu:1 --ntasks=2
srun ./ocean : ./atmosphere
