"""Sets Scorekeeper up if need be, and runs it. Arguments go to the `scorekeeper` command."""

import sys

from environment import become, prepare

become([prepare("app"), "-m", "scorekeeper", *sys.argv[1:]])
