#!/usr/bin/env python3
#SBATCH --cpus-per-task=4
#SBATCH --mem=8192
#SBATCH --exclusive=user
"""A script need not be a shell's."""
#SBATCH --mem=1T
print("done")
