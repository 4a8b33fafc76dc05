# The Python peers: micromamba create -p DIR -f sextant-bench/environment.yml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - faiss-cpu=1.10
  - h5py=3.16
  - libblas=*=*openblas
  - numpy
  - openpyxl=3.1
  - pandas=3.0
  - psutil
  - pyarrow=25
  - rapidfuzz=3.14
  - scikit-learn=1.9
  - scipy=1.18
