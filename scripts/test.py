"""Sets the tests up if need be, and runs them. Arguments go to pytest."""

import os
import sys

from environment import ROOT, become, prepare

python = prepare("dev")
os.chdir(ROOT)
become([python, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:]])
