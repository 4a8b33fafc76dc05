# The Python peers: micromamba create -p DIR -f sextant-bench/environment.yml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - faiss-cpu=1.10
  - libblas=*=*openblas
  - numpy
  - psutil
  - rapidfuzz=3.14
  - scikit-learn=1.9
  - scipy=1.18
