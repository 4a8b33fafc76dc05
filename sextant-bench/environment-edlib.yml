# edlib, which needs an older Python: micromamba create -p DIR -f sextant-bench/environment-edlib.yml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - edlib=1.3
  - numpy
  - psutil
