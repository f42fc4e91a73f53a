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


def accuracy(model, held_rows, held_targets):
    """By LeafLab's rule, the class whose worst duel is best. It parts from votes only where no class wins all."""
    margins = model.decision_function(held_rows)
    count = len(model.classes_)
    first, second = np.triu_indices(count, 1)
    duels = np.full((len(held_rows), count, count), np.inf)
    duels[:, first, second], duels[:, second, first] = margins, -margins
    return np.mean(duels.min(axis=2).argmax(axis=1) == held_targets)


def search():
    cells = {"C": given["c"], "gamma": given["gamma"]}
    grid = GridSearchCV(SVC(decision_function_shape="ovo"), cells, scoring=accuracy, cv=splits, n_jobs=-1, refit=False)
    return grid.fit(rows, targets).cv_results_["mean_test_score"].tolist()


serve(search)
