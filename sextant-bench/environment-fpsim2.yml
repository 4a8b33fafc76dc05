# FPSim2, in an environment of its own: micromamba create -p DIR -f sextant-bench/environment-fpsim2.yml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - fpsim2=0.7
  - psutil
  - rdkit
