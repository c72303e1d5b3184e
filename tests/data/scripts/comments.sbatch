#!/bin/bash
#SBATCH --nodes=1               # one node
#SBATCH --ntasks=4              # it's four tasks, "really
#SBATCH --time=90#minutes
#SBATCH --mail-type=END,FAIL    # when to write
#SBATCH --mail-user=user@example.org
srun ./simulate
