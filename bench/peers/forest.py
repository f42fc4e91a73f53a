"""scikit-learn's random forest, on every core: grow it, rank the features and classify unseen rows."""

import json
import sys

import numpy as np
from laps import serve
from sklearn.ensemble import RandomForestClassifier

with open(sys.argv[1]) as file:
    given = json.load(file)
rows, targets = np.array(given["rows"], dtype=np.float32), np.array(given["targets"])
training = given["training"]


def grow():
    forest = RandomForestClassifier(given["trees"], n_jobs=-1, random_state=0).fit(rows[:training], targets[:training])
    accuracy = forest.score(rows[training:], targets[training:])
    return {"accuracy": accuracy, "importance": forest.feature_importances_.tolist()}


serve(grow)
