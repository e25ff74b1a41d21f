"""Sets the benchmark up if need be, and runs it. Arguments go to `python -m benchmarks`."""

import os
import sys

from environment import ROOT, become, prepare

python = prepare("dev")
os.chdir(ROOT)
become([python, "-m", "benchmarks", *sys.argv[1:]])
