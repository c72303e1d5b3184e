#!/bin/bash
#SBATCH -B 2:8:1
srun ./simulate
