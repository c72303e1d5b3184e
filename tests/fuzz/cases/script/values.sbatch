#!/bin/bash
#SBATCH -N 1,2,8 -B 2:*:1 --hint=memory_bound --array=1-9:2%4 --switches=1@10:00
#SBATCH --gres=gpu:a100:2,nic --gpus-per-node=a100:2 --tres-per-task=cpu=2,gres/nic=1
#SBATCH -w n[1-2] -x n3 --time-min=1-2:3 --begin=2026-03-11T10:00 -M c --site-plugin=1
#SBATCH -d afterok:1:2,after:1+5,singleton --gres-flags=enforce-binding --signal=R:10
./all
