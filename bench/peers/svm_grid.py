"""scikit-learn's grid search of an RBF SVM, on every core."""

import json
import sys

import numpy as np
from laps import serve
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

with open(sys.argv[1]) as file:
    given = json.load(file)
rows, targets = np.array(given["rows"]), np.array(given["targets"])
splits = [(np.array(split["train"]), np.array(split["test"])) for split in given["splits"]]


def search():
    grid = GridSearchCV(SVC(), {"C": given["c"], "gamma": given["gamma"]}, cv=splits, n_jobs=-1, refit=False)
    return grid.fit(rows, targets).cv_results_["mean_test_score"].tolist()


serve(search)
