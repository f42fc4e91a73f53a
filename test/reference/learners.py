"""Writes learners.json: simulated rows, and what scikit-learn, SciPy and NumPy make of them."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn import metrics
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_sample_weight

random = np.random.default_rng(7)
centres = np.array([[0, 0, 0, 0, 0], [2, 0.8, 0, 0, 0], [0.5, 2.5, 0.8, 0, 0]])


def draw(count):
    labels = random.choice(3, count, p=[0.5, 0.3, 0.2])
    rows = (centres[labels] + random.normal(size=(count, 5))).round(4)
    return rows, labels, (80 + 3 * rows[:, 0] - rows[:, 1] ** 2 + random.normal(size=count)).round(3)


rows, labels, scores = draw(151)
unseen, unseen_labels, unseen_scores = draw(20)
targets = {"three": labels, "two": np.minimum(labels, 1), "number": scores}
learners = []


def case(name, target, settings, outputs):
    learners.append({"name": name, "target": target, "settings": settings, "outputs": outputs.reshape(len(unseen), -1)})


def svm_probabilities(model):
    """Each class scored by its worst duel. With two classes scikit-learn's sign favours the second."""
    count = len(model.classes_)
    margins = model.decision_function(unseen).reshape(len(unseen), -1) * (-1 if count == 2 else 1)
    duels = np.full((len(unseen), count, count), np.inf)
    for pair, (a, b) in enumerate(combinations(range(count), 2)):
        duels[:, a, b], duels[:, b, a] = margins[:, pair], -margins[:, pair]
    return softmax(1.5 * duels.min(axis=2), axis=1)


def ls_svm(wanted, weights, c, gamma):
    """The bordered system [[0, 1ᵀ], [1, K + diag(1 / (c w))]], solved whole."""
    system = np.ones((len(rows) + 1, len(rows) + 1))
    system[0, 0] = 0
    system[1:, 1:] = metrics.pairwise.rbf_kernel(rows, gamma=gamma) + np.diag(1 / (c * weights))
    solved = np.linalg.solve(system, np.vstack([np.zeros(wanted.shape[1]), wanted]))
    return metrics.pairwise.rbf_kernel(unseen, rows, gamma=gamma) @ solved[1:] + solved[0]


for target in ["two", "three"]:
    for balanced in [False, True]:
        y, weight, common = targets[target], "balanced" if balanced else None, {"balanced": balanced}
        model = LogisticRegression(C=0.5, class_weight=weight, tol=1e-10).fit(rows, y)
        case("logistic", target, {**common, "c": 0.5, "tolerance": 1e-8}, model.predict_proba(unseen))
        model = DecisionTreeClassifier(max_depth=3, min_samples_leaf=10, class_weight=weight, random_state=0)
        case("tree", target, {**common, "depth": 3, "leaf": 10}, model.fit(rows, y).predict_proba(unseen))
        for kernel, c in [("rbf", 10), ("rbf", 0.01), ("linear", 1)]:
            model = SVC(kernel=kernel, C=c, gamma=0.1, class_weight=weight, tol=1e-7, decision_function_shape="ovo")
            case("svm", target, {**common, "kernel": kernel, "c": c, "gamma": 0.1}, svm_probabilities(model.fit(rows, y)))
        shares = ls_svm(np.eye(y.max() + 1)[y], compute_sample_weight(weight, y), 10, 0.1)
        case("ls-svm", target, {**common, "c": 10, "gamma": 0.1}, softmax(5 * shares, axis=1))
    case("knn", target, {"balanced": False, "k": 5}, KNeighborsClassifier(5).fit(rows, y).predict_proba(unseen))

case("ridge", "number", {"alpha": 3}, Ridge(3).fit(rows, scores).predict(unseen))
case("knn", "number", {"k": 5}, KNeighborsRegressor(5).fit(rows, scores).predict(unseen))
case("ls-svm", "number", {"c": 10, "gamma": 0.1}, ls_svm(scores[:, None], np.ones(len(rows)), 10, 0.1))
model = DecisionTreeRegressor(max_depth=3, min_samples_leaf=10).fit(rows, scores)
case("tree", "number", {"depth": 3, "leaf": 10}, model.predict(unseen))
model = RandomForestRegressor(5000, max_features=1, random_state=0).fit(rows, scores)
case("forest", "number", {"trees": 2000}, model.predict(unseen))
forest = RandomForestClassifier(5000, random_state=0).fit(rows, labels)
case("forest", "three", {"balanced": False, "trees": 2000}, forest.predict_proba(unseen))


def out_of_bag_shares():
    rises = np.zeros(rows.shape[1])
    for seed, (tree, drawn) in enumerate(zip(forest.estimators_[:1000], forest.estimators_samples_)):
        left = np.setdiff1d(np.arange(len(rows)), drawn)
        rises += permutation_importance(tree, rows[left], labels[left], n_repeats=1, random_state=seed).importances_mean
    return rises.clip(0) / rises.clip(0).sum()


def kennard_stone(count):
    distances = cdist(rows, rows)
    chosen = list(np.unravel_index(distances.argmax(), distances.shape))
    while len(chosen) < count:
        chosen.append(distances[chosen].min(axis=0).argmax())
    return np.sort(chosen)


def lda_shrinkage():
    scaled = StandardScaler().fit_transform(rows)
    within = scaled - np.array([scaled[labels == label].mean(axis=0) for label in range(3)])[labels]
    shrinkage = ledoit_wolf_shrinkage(within, assume_centered=True)
    return shrinkage


def grid_score(c):
    pipeline = make_pipeline(StandardScaler(), PCA(3), LogisticRegression(C=c, class_weight="balanced", tol=1e-10))
    guesses = cross_val_predict(pipeline, rows, labels, cv=PredefinedSplit(np.arange(len(rows)) % 4))
    return metrics.balanced_accuracy_score(labels, guesses)


pca, wide_pca = PCA(3).fit(rows), PCA(2).fit(rows[:4])
lda = LinearDiscriminantAnalysis(solver="eigen").fit(rows, labels)
rash = softmax(3 * LogisticRegression().fit(rows, labels).decision_function(unseen), axis=1).round(8)
guesses = np.where(random.random(len(labels)) < 0.6, labels, random.choice([0, 1, 3], len(labels)))
estimates = Ridge(3).fit(rows, scores).predict(unseen)
precision, recall, f1, _ = metrics.precision_recall_fscore_support(labels, guesses, average="macro", zero_division=0)


def tempered_loss(temperature):
    tempered = softmax(np.log(rash + 1e-6) / temperature, axis=1)
    return metrics.log_loss(unseen_labels, tempered, sample_weight=compute_sample_weight("balanced", unseen_labels))


reference = {
    "rows": rows,
    "unseen": unseen,
    "targets": targets,
    "learners": learners,
    "importance": {"impurity": forest.feature_importances_, "permutation": out_of_bag_shares()},
    "standardise": StandardScaler().fit(rows).transform(unseen),
    "min-max": MinMaxScaler().fit(rows).transform(unseen),
    "pca": {"outputs": pca.transform(unseen), "explained": pca.explained_variance_ratio_, "loadings": pca.components_},
    "widePca": wide_pca.transform(unseen),
    "componentsFor70Percent": int(PCA(0.7).fit(rows).n_components_),
    "lda": {"outputs": lda.transform(unseen) - lda.transform(rows).mean(axis=0), "explained": lda.explained_variance_ratio_},
    "ldaShrinkage": lda_shrinkage(),
    "kennardStone": kennard_stone(101),
    "gridScores": [grid_score(c) for c in [0.001, 0.1, 10]],
    "calibration": {
        "probabilities": rash,
        "labels": unseen_labels,
        "temperature": minimize_scalar(tempered_loss, bounds=(0.25, 20)).x,
    },
    "classification": {
        "guesses": guesses,
        "confusion": metrics.confusion_matrix(labels, guesses),
        "accuracy": metrics.accuracy_score(labels, guesses),
        "balancedAccuracy": metrics.balanced_accuracy_score(labels, guesses),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "kappa": metrics.cohen_kappa_score(labels, guesses),
        "weightedKappa": metrics.cohen_kappa_score(labels, guesses, weights="quadratic"),
    },
    "regression": {
        "truth": unseen_scores,
        "estimates": estimates,
        "rmse": metrics.root_mean_squared_error(unseen_scores, estimates),
        "r2": metrics.r2_score(unseen_scores, estimates),
    },
}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference, default=lambda array: array.round(8).tolist()) + "\n")
